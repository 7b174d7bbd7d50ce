import type { Action } from "../../../../wasm/src/types/frame.ts";

/** What each action is called in a sentence. */
export const ACTIONS: Record<Action, string> = {
  None: "Standing",
  Chase: "Chasing",
  Flee: "Fleeing",
  WalkOut: "Walking out its path",
  WalkTo: "Walking as ordered",
  WalkBack: "Walking back",
  Follow: "Following",
  Schedule: "On its way to a site",
  Wander: "Wandering",
};
