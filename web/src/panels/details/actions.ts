import type { Action } from "../../../../wasm/src/types/frame.ts";

/** What each action is called in a sentence. */
const ACTIONS: Record<Action, string> = {
  None: "Standing",
  Chase: "Chasing",
  Flee: "Fleeing",
  WalkOut: "Walking out its path",
  WalkTo: "Walking as ordered",
  WalkBack: "Walking back",
  Follow: "Following",
  Schedule: "On its way to a site",
  Patrol: "On patrol",
  Wander: "Wandering",
};

/** A recording says who chases, but not what anyone else is doing. */
export const actionText = (action: Action, isRecorded: boolean): string =>
  isRecorded && action === "None" ? "Not chasing" : ACTIONS[action];
