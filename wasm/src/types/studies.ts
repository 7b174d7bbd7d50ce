/** Sweeps, hunts and the Lua debugger. Each call plays the scenario anew, and leaves no state behind. */

import type {
  FullComparison,
  HuntRound,
  Json,
  LineHistory,
  LuaTrace,
  Measured,
  SweepCharts,
  SweepPlan,
  SweepRow,
  SweepSummary,
  TestResult,
  WatchValue,
} from "#generated/types.js";
import type { Scenario, ScenarioSource } from "./scenario.ts";

export type * from "#generated/types.js";

export interface ReplayOptions {
  /** False leaves the scenario's Lua unloaded. */
  lua?: boolean;
  /** Called about 20 times a second while the work goes on. Throw from it to stop. */
  onProgress?(): void;
}

export interface SweepOptions {
  /** How many seeds each combination gets; 100 unless given. */
  seeds?: number;
  /** 1 unless given. */
  firstSeed?: number;
  /** From path to its values: a list, or text such as `"1,2,4"`, `"1..6"` or `"0..1:0.25"`. */
  vary?: Record<string, Json[] | string>;
  /** Such as `"mean(escaped)=0.4..0.6"`. The summary then ranks the combinations. */
  goals?: string[];
}

/** Some or all of a sweep's rows, in any order. The plan may be left out if run 0 is among them. */
export interface SweepRows {
  plan?: SweepPlan;
  rows: SweepRow[];
  /** In place of those that the sweep was planned with. */
  goals?: string[];
}

export interface HuntOptions extends ReplayOptions {
  /** 100 unless given. */
  seeds?: number;
  firstSeed?: number;
  /** In seconds; 30 unless given. */
  budget?: number;
  /** Stops at the first failure of this check, finding or warning, and gives no other. */
  keep?: string;
  /** The kinds of failure to pass over, such as those that another worker has found. */
  known?: string[];
}

export type HuntResult = HuntRound;

export interface Studies {
  /** Plays one run to its end, and gives its verdict, measures and checks. */
  measure(scenario: ScenarioSource, options?: ReplayOptions): Measured;

  /** What pseudo-simulation saves and changes. With `columns`, it also charts the day in at most so many. */
  compareAgainstFull(
    scenario: ScenarioSource,
    options?: ReplayOptions & { columns?: number },
  ): FullComparison;

  /** Plays every run of a sweep on this thread. For more threads, share out `playRun`. */
  sweep(
    scenario: ScenarioSource,
    options?: SweepOptions & { lua?: boolean; onRow?(row: SweepRow): void },
  ): SweepRows & { plan: SweepPlan; summary: SweepSummary };
  /** Checks a sweep and counts its runs. The plan is plain data, which can be sent to workers. */
  planSweep(scenario: ScenarioSource, options?: SweepOptions): SweepPlan;
  /** A run that fails gives a row that says why. */
  playRun(plan: SweepPlan, run: number, options?: ReplayOptions): SweepRow;
  summarizeSweep(sweep: SweepRows): SweepSummary;
  chartSweep(sweep: SweepRows, measure: string): SweepCharts;
  /** `base` is the address of the inspector in which the HTML opens its runs. */
  exportSweep(sweep: SweepRows, format: "csv" | "html", options?: { base?: string }): string;

  /** Looks for runs that fail or have a finding, and gives each shrunk. */
  hunt(scenario: ScenarioSource, options?: HuntOptions): HuntResult;
  /** Adds up hunts that have shared out the seeds. Of each kind of failure the first stays. */
  addHunts(hunts: HuntResult[]): HuntResult;

  /** Runs each test of the `*_spec.lua` files among the scenario's `files`, which also hold what they start. */
  runTests(scenario: ScenarioSource, options?: Omit<ReplayOptions, "lua">): TestResult[];
  /** One of those tests as a scenario of its own, to open, share or study. */
  testScenario(
    scenario: ScenarioSource,
    test: { file: string; name: string },
    options?: Omit<ReplayOptions, "lua">,
  ): Scenario;

  /** How often each line of the mods ran, and each `print` with its step and place. */
  traceLua(scenario: ScenarioSource, options?: Omit<ReplayOptions, "lua">): LuaTrace;
  /** The steps at which a line ran and, for `step`, the call stack and variables of 50 times from `firstVisit` on. */
  lineHistory(
    scenario: ScenarioSource,
    where: { file: string; line: number; step?: number; firstVisit?: number },
    options?: Omit<ReplayOptions, "lua">,
  ): LineHistory;
  /** A Lua expression at up to `points` (500) evenly spaced steps. */
  watchOverRun(
    scenario: ScenarioSource,
    expression: string,
    options?: Omit<ReplayOptions, "lua"> & { points?: number },
  ): WatchValue[];
}
