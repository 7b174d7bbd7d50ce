import { signal } from "@preact/signals";
import type { Problem, Scenario } from "../../../../wasm/src/types/scenario.ts";
import type { HuntResult } from "../../../../wasm/src/types/studies.ts";
import { problemsOf } from "../../session/problems.ts";
import { shareOut } from "./worker-pool.ts";

const MOST_SEEDS = 100;

/** One hunt in the page. Each worker takes a seed at a time. */
export class HuntJob {
  readonly running = signal(true);
  /** From 0 to 1: of the time or of the seeds, whichever runs out first. */
  readonly share = signal(0);
  readonly result = signal<HuntResult>({ seeds: 0, runs: 0, steps: 0, catches: [], warnings: [] });
  readonly problems = signal<Problem[]>([]);

  readonly #cancel = new AbortController();

  constructor(readonly studied: Scenario) {}

  async play(seconds: number, lua: boolean): Promise<void> {
    const began = performance.now();
    const secondsLeft = () => seconds - (performance.now() - began) / 1000;
    const kinds = () => this.result.peek().catches.map(({ kind }) => kind);
    const rounds: HuntResult[] = [];
    const clock = setInterval(() => {
      this.share.value = Math.max(1 - secondsLeft() / seconds, this.result.peek().seeds / MOST_SEEDS);
    }, 200);
    try {
      await shareOut(
        {
          count: MOST_SEEDS,
          run: async (worker, task) => {
            const options = { lua, firstSeed: task + 1, seeds: 1, budget: secondsLeft(), known: kinds() };
            rounds.push(await worker.runner.hunt(this.studied, options));
            return worker.engine.addHunts(rounds);
          },
          onResult: (total) => {
            if (total.seeds > this.result.peek().seeds) this.result.value = total;
          },
          onLost: (task, why) => {
            this.problems.value = [
              { severity: "error", message: `A run with seed ${task + 1} did not end. ${why}` },
            ];
          },
          shouldContinue: () => secondsLeft() > 0,
        },
        this.#cancel.signal,
      );
    } catch (error) {
      this.problems.value = problemsOf(error);
    }
    clearInterval(clock);
    this.running.value = false;
  }

  cancel(): void {
    this.#cancel.abort();
  }
}
