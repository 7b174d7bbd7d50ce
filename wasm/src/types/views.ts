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
  /** Part of the source's or the target's name, in any letter case. */
  partOfName?: string;
  /** Part of the sentence or of the type's name, in any letter case. Spaces round it are ignored. */
  text?: string;
}
