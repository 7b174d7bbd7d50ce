import type { Simulation } from "../../../wasm/src/index.ts";

/** Plays a second run ahead of the one on show, until it has found the step of each caption. */
export class CaptionSearch {
  #steps: (number | null)[];
  #done = false;

  constructor(readonly simulation: Simulation) {
    this.#steps = simulation.inspect.captionSteps();
  }

  advance(milliseconds: number): { steps: (number | null)[]; done: boolean } {
    const { simulation } = this;
    if (!this.#done) {
      const [from, end] = [simulation.currentStep, simulation.inspect.status().steps];
      simulation.seekFor(end, milliseconds);
      const found = simulation.inspect.captionSteps(from);
      this.#steps = this.#steps.map((step, at) => step ?? found[at]);
      if (simulation.currentStep >= end || !this.#steps.includes(null)) this.dispose();
    }
    return { steps: this.#steps, done: this.#done };
  }

  dispose(): void {
    if (!this.#done) this.simulation.dispose();
    this.#done = true;
  }
}
