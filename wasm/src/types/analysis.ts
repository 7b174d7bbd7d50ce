/** What explain, findings, compare and shrink give. The command line's `--json` prints the same. */

import type { Scenario } from "./scenario.ts";

/** One event in a chain of causes. */
export interface Cause {
  /** Its id, for `inspect.event`. */
  event: number;
  step: number;
  entity: string | null;
  text: string;
  /** The call, script or override that made it, such as `script HitBack`. */
  origin: string | null;
}

/** How an entry came by its total. The amounts add up to it, and `step` is each one's latest. */
export interface Account {
  target: string;
  total: number;
  items: { amount: number; text: string; step: number }[];
}

export interface Explanation {
  entity: string;
  step: number;
  state:
    | "Chasing"
    | "AboutToChase"
    | "NoAggro"
    | "InstantReason"
    | "ArrivalFired"
    | "UserAborted"
    | "ArrivalDeferred"
    | "NoChaseInteraction"
    | "Possessed"
    | "Stunned"
    | "Disabled"
    | "StuckFlag"
    | "Gone";
  /** The chased one, else the top one. */
  target: string | null;
  /** Its total less that of its strongest rival. */
  margin: number;
  headline: string;
  reasons: string[];
  /** The eight largest entries. */
  accounts: Account[];
  /** What led to the last aggro on `target`, the latest first. */
  causes: Cause[];
  /** The events to come if no further call is made. */
  predictions: { step: number; type: string; target: string | null; text: string }[];
  /** What did not come within the steps looked ahead. */
  outlook: string | null;
}

export interface ExplainOptions {
  /** How many steps to look ahead at most. By default three game hours, and fewer in a large world. */
  lookAhead?: number;
}

export interface Finding {
  code:
    | "target-flipping"
    | "endless-chase"
    | "stuck-chase-flag"
    | "idle-without-autonomy"
    | "level-flickering"
    | "frozen-after-load";
  /** At which it first showed. */
  step: number;
  /** About the first entity that showed it. */
  text: string;
  cure: string;
  /** The first ten of `count`. */
  entities: string[];
  count: number;
}

export interface Comparison {
  /** How far both were played. */
  steps: number;
  /** The first step at which they behave differently, or null. */
  partsAt: number | null;
  /** The first twelve of `differenceCount` at that step. A side that lacks the subject is null. */
  differences: { subject: string; a: string | null; b: string | null }[];
  differenceCount: number;
  /** Figures over the whole of each run, but for those that are 0 in both. */
  outcomes: { name: string; a: number; b: number }[];
}

export interface CompareProgress {
  step: number;
  steps: number;
}

export interface ScenarioSize {
  entities: number;
  calls: number;
  rows: number;
  steps: number;
}

export interface ShrinkProgress extends ScenarioSize {
  trials: number;
}

export interface Shrunk {
  /** What it still shows, in words. */
  kept: string;
  before: ScenarioSize;
  after: ScenarioSize;
  trials: number;
  scenario: Scenario;
}

export interface JobOptions<Progress> {
  /** False leaves the Lua unloaded. */
  lua?: boolean;
  /** Called at the start and then about 20 times a second. To stop the work, throw. */
  onProgress?(progress: Progress): void;
}

export interface ShrinkOptions extends JobOptions<ShrinkProgress> {
  /**
   * The code of a warning or a finding, or the index of a call whose `expect` fails. By default the first
   * failed `expect`, else the first Lua failure, else the first warning, else the first finding.
   */
  keep?: string | number;
  /** Settles for the smallest so far after so many seconds; 60 unless given. */
  budget?: number;
}
