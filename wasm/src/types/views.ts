/** What the views of `sim.inspect` take. The types of their answers are generated. */

import type { EntityRef } from "#generated/types.js";

export type * from "#generated/types.js";

export interface Range {
  offset?: number;
  /** 100 unless given. */
  limit?: number;
}

export interface EventFilter {
  types?: string[];
  /** As the source or the target. */
  entity?: EntityRef;
  /** Part of the sentence, in any letter case. */
  text?: string;
}
