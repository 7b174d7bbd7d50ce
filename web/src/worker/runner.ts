import {
  type Comparison,
  type Details,
  type DoorState,
  type Engine,
  type Explanation,
  type Frame,
  type HuntOptions,
  type HuntResult,
  InputError,
  type Json,
  loadEngine,
  type PlanView,
  type Plot,
  type Scenario,
  type Shrunk,
  type Simulation,
  type Site,
  type Surroundings,
  type SweepPlan,
  type SweepRow,
  type WatchValue,
} from "../../../wasm/src/index.ts";
import { Baseline, type Ghost } from "./baseline.ts";
import { type CallReport, isExpression, makeCall } from "./calling.ts";
import { CaptionSearch } from "./caption-search.ts";
import { explainWithin } from "./explain.ts";
import { Recordings } from "./recordings.ts";

const BASELINE_KEYFRAME_BYTES = 64 << 20;

/** All that the page shows of one step without asking. */
export interface StepView {
  frame: Frame;
  details: Details | null;
  /** Null while the baseline is still on its way to this step. */
  ghosts: Ghost[] | null;
  /** Only in a scenario with a plan. */
  indoors?: { doors: DoorState[]; surroundings: Surroundings | null };
  /** Left out while the page's copy still holds. */
  plan?: PlanView | null;
  /** Left out while the page's copy still holds. */
  labels?: { names: string[]; sites: Site[] };
}

/** The worker's state: the engine and the one simulation on show. */
export class Runner {
  readonly recordings = new Recordings(() => this.engine);
  #engine?: Engine;
  #simulation?: Simulation;
  #lua = true;
  #baseline?: Baseline;
  #captionSearch?: CaptionSearch;
  #names: string[] = [];
  #namesSent: number | null = null;
  /** Undefined until it has been sent. */
  #plan?: PlanView | null;

  constructor(readonly onProgress: (progress: unknown) => void) {}

  get engine(): Engine {
    if (!this.#engine) throw new Error("The engine has not started.");
    return this.#engine;
  }

  get simulation(): Simulation {
    if (!this.#simulation) throw new InputError("No scenario is open.");
    return this.#simulation;
  }

  /** What the views show. */
  get shown(): Pick<Simulation, "inspect" | "seekFor"> {
    return this.recordings.shown ?? this.simulation;
  }

  async start(wasm: WebAssembly.Module): Promise<void> {
    this.#engine = await loadEngine({ wasm });
  }

  open(scenario: Scenario, baseline: Scenario | null, lua: boolean): void {
    const simulation = this.engine.createSimulation(scenario, { lua });
    this.#simulation?.dispose();
    [this.#simulation, this.#lua] = [simulation, lua];
    this.pin(baseline, lua);
    this.#plan = undefined;
    this.#namesSent = null;
  }

  /** Keeps what it can of the run on show. Lua cannot be switched within a run. */
  replace(scenario: Scenario, baseline: Scenario | null, lua: boolean): void {
    if (this.#simulation && lua === this.#lua) this.#simulation.replace(scenario);
    else this.open(scenario, baseline, lua);
    this.#plan = undefined;
    this.#namesSent = null;
  }

  call(name: string, args: Json[], before: Scenario, keep: boolean): CallReport {
    const report = makeCall(this.simulation, [name, args], before, keep);
    if (report.takenBack) this.#namesSent = null;
    return report;
  }

  isExpression(code: string): boolean {
    return isExpression(this.engine, code);
  }

  /** The version and the state hash, with the step at which it was taken and the selection if it is alive there. */
  fingerprint(selected: string | null): {
    version: string;
    hash: string;
    step: number;
    selected: string | null;
  } {
    const { inspect, currentStep: step } = this.simulation;
    return {
      version: this.engine.version,
      hash: inspect.hash(),
      step,
      selected: this.#details(selected) && selected,
    };
  }

  /** Works towards `goal` for a while, then looks. */
  advance(goal: number | null, milliseconds: number, selected: string | null): StepView {
    if (goal !== null) this.shown.seekFor(goal, milliseconds);
    const { inspect } = this.shown;
    const view: StepView = { frame: inspect.frame(), details: this.#details(selected), ghosts: [] };
    if (view.frame.namesVersion !== this.#namesSent) {
      this.#namesSent = view.frame.namesVersion;
      this.#names = inspect.names();
      view.labels = { names: this.#names, sites: inspect.sites() };
    }
    if (this.#plan === undefined) view.plan = this.#plan = inspect.plan();
    if (this.#plan) {
      const surroundings = view.details && inspect.surroundings(view.details.name);
      view.indoors = { doors: inspect.doorStates(), surroundings };
    }
    const baseline = this.#baseline ?? this.recordings.ghosts;
    if (baseline) {
      const there = baseline.catchUp(view.frame, milliseconds);
      view.ghosts = there ? baseline.ghosts(view.frame, this.#names) : null;
    }
    return view;
  }

  /** Makes the next `advance` send the names and places again, for another recording is on show. */
  forgetLabels(): void {
    this.#plan = undefined;
    this.#namesSent = null;
  }

  explain(name: string, milliseconds: number): Explanation {
    return explainWithin(this.simulation, name, milliseconds);
  }

  /** Keeps a run of `scenario` in step with the one on show. Null lets it go. */
  pin(scenario: Scenario | null, lua: boolean): void {
    const options = { lua, keyframeBudget: BASELINE_KEYFRAME_BYTES };
    const baseline = scenario ? new Baseline(this.engine.createSimulation(scenario, options)) : undefined;
    this.#baseline?.simulation.dispose();
    this.#baseline = baseline;
  }

  startCaptionSearch(scenario: Scenario, lua: boolean): void {
    this.#captionSearch?.dispose();
    this.#captionSearch = new CaptionSearch(
      this.engine.createSimulation(scenario, { lua, keyframeBudget: 0 }),
    );
  }

  searchCaptions(milliseconds: number): { steps: (number | null)[]; done: boolean } {
    return this.#captionSearch?.advance(milliseconds) ?? { steps: [], done: true };
  }

  baselinePlot(name: string): Plot | null {
    try {
      return (this.#baseline ?? this.recordings.ghosts)?.plot(name) ?? null;
    } catch (error) {
      // The entity may have been added since.
      if (error instanceof InputError) return null;
      throw error;
    }
  }

  compare(a: Scenario, b: Scenario, lua: boolean): Comparison {
    return this.engine.compare(a, b, { lua, onProgress: this.onProgress });
  }

  shrink(scenario: Scenario, keep: string, lua: boolean): Shrunk {
    return this.engine.shrink(scenario, { lua, keep, onProgress: this.onProgress });
  }

  playRun(plan: SweepPlan, run: number, lua: boolean): SweepRow {
    return this.engine.playRun(plan, run, { lua, onProgress: () => this.onProgress(run) });
  }

  hunt(scenario: Scenario, options: HuntOptions): HuntResult {
    return this.engine.hunt(scenario, { ...options, onProgress: () => this.onProgress(null) });
  }

  watch(expression: string): WatchValue {
    return this.simulation.watch(expression);
  }

  #details(name: string | null): Details | null {
    try {
      return name === null ? null : this.shown.inspect.details(name);
    } catch (error) {
      // A selection outlives a seek to before its entity was spawned.
      if (error instanceof InputError) return null;
      throw error;
    }
  }
}
