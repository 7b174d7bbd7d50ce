import {
  type Details,
  type Engine,
  type Frame,
  InputError,
  type Json,
  loadEngine,
  type Scenario,
  type Simulation,
  type Site,
} from "../../../wasm/src/index.ts";

/** All that the page shows of one step without asking. */
export interface Sight {
  frame: Frame;
  details: Details | null;
  /** Left out while the page's copy still holds. */
  labels?: { names: string[]; sites: Site[] };
}

/** The worker's state: the engine and the one simulation on show. */
export class Runner {
  #engine?: Engine;
  #simulation?: Simulation;
  #namesSent: number | null = null;

  get engine(): Engine {
    if (!this.#engine) throw new Error("The engine has not started.");
    return this.#engine;
  }

  get simulation(): Simulation {
    if (!this.#simulation) throw new InputError("No scenario is open.");
    return this.#simulation;
  }

  async start(wasm: WebAssembly.Module): Promise<void> {
    this.#engine = await loadEngine({ wasm });
  }

  open(scenario: Scenario, lua: boolean): void {
    const simulation = this.engine.createSimulation(scenario, { lua });
    this.#simulation?.dispose();
    this.#simulation = simulation;
    this.#namesSent = null;
  }

  replace(scenario: Scenario): void {
    this.simulation.replace(scenario);
    this.#namesSent = null;
  }

  /** `scenario` is null when the call only read. */
  call(name: string, args: Json[]): { result: Json; scenario: Scenario | null } {
    const { simulation } = this;
    const { revision } = simulation.inspect.status();
    const result = simulation.call(name, args);
    const changed = simulation.inspect.status().revision !== revision;
    return { result, scenario: changed ? simulation.toScenario() : null };
  }

  /** The version and the state hash, with the step at which it was taken. */
  fingerprint(): { version: string; hash: string; step: number } {
    const { inspect, currentStep } = this.simulation;
    return { version: this.engine.version, hash: inspect.hash(), step: currentStep };
  }

  /** Works towards `goal` for a while, then looks. */
  advance(goal: number | null, milliseconds: number, selected: string | null): Sight {
    if (goal !== null) this.simulation.seekFor(goal, milliseconds);
    const { inspect } = this.simulation;
    const sight: Sight = { frame: inspect.frame(), details: this.#details(selected) };
    if (sight.frame.namesVersion !== this.#namesSent) {
      this.#namesSent = sight.frame.namesVersion;
      sight.labels = { names: inspect.names(), sites: inspect.sites() };
    }
    return sight;
  }

  #details(name: string | null): Details | null {
    try {
      return name === null ? null : this.simulation.inspect.details(name);
    } catch (error) {
      // A selection outlives a seek to before its entity was spawned.
      if (error instanceof InputError) return null;
      throw error;
    }
  }
}
