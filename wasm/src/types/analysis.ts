/** The options of explain, compare and shrink. The types of their answers are generated. */

import type { ScenarioSize } from "#generated/types.js";

export type * from "#generated/types.js";

export interface ExplainOptions {
  /** How many steps to look ahead at most. By default three game hours, and fewer in a large world. */
  lookAhead?: number;
}

export interface CompareProgress {
  step: number;
  steps: number;
}

export interface ShrinkProgress extends ScenarioSize {
  trials: number;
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
