import type { Point } from "./scenario.ts";

/** What the codes in a frame stand for: `ACTIONS[frame.entities.action[i]]`. */
export const LEVELS = ["Invalid", "SLOD0", "SLOD1", "SLOD2"] as const;
export const DISPOSITIONS = ["Hostile", "Neutral", "Friendly"] as const;
export const ACTIONS = [
  "Chase",
  "WalkOut",
  "WalkTo",
  "WalkBack",
  "Follow",
  "Schedule",
  "Wander",
  "None",
] as const;

export type { Action } from "#generated/calls.js";

export const EntityFlag = {
  /** Its state is `TimelineSimulateOnly`. */
  Parked: 1,
  /** Its raw tick flag is off. */
  TickOff: 2,
  /** The SLOD2 cheat tracks it. */
  Tracked: 4,
  Possessed: 8,
  /** It is in a hit reaction. */
  Stunned: 16,
  AutonomyBlocked: 32,
  TemporarilyEnabled: 64,
} as const;

export const EdgeFlag = {
  Top: 1,
  Chasing: 2,
  ArrivalFired: 4,
  ArrivalDeferred: 8,
  UserAborted: 16,
  /** The target holds aggro on the source too. */
  Mutual: 32,
} as const;

/** The living entities in ascending id, as columns. */
export interface FrameEntities {
  count: number;
  id: Int32Array;
  x: Float64Array;
  y: Float64Array;
  /** Degrees: 0 is +x, 90 is +y. */
  facing: Float32Array;
  level: Uint8Array;
  action: Uint8Array;
  flags: Uint8Array;
}

/** The aggro entries. `source` and `target` are indexes into the frame's entities, not ids. */
export interface FrameEdges {
  count: number;
  source: Int32Array;
  target: Int32Array;
  total: Int32Array;
  /** That of the entry's top reason. */
  disposition: Uint8Array;
  flags: Uint8Array;
}

/** The arrivals of the last 30 steps. `source` and `target` are indexes into the frame's entities. */
export interface FrameArrivals {
  count: number;
  source: Int32Array;
  target: Int32Array;
  /** Steps since it fired. */
  age: Int32Array;
}

export interface Clock {
  day: number;
  weekday: string;
  /** `HH:MM:SS` */
  time: string;
}

/** Where a run stands. */
export interface Status {
  step: number;
  /** Where the scenario ends. A run may go on past it. */
  steps: number;
  /** The furthest step played since the last edit. */
  horizon: number;
  clock: Clock;
  /** Changes whenever the scenario does. */
  revision: number;
  /** The number of events so far, dropped ones included. */
  events: number;
  warnings: number;
  /** The `expect`s up to the horizon. */
  passed: number;
  failed: number;
}

/** All that a canvas draws at one step. */
export interface Frame extends Status {
  /** Holds every column, and is the caller's own: transfer it to another thread. */
  buffer: ArrayBuffer;
  entities: FrameEntities;
  edges: FrameEdges;
  arrivals: FrameArrivals;
  /** Changes when `names()` does. */
  namesVersion: number;
  maxAggro: number;
  /** The focus entity, and the distances at which SLOD1 and SLOD2 begin. */
  focus: { id: number; position: Point; rings: [number, number] } | null;
}
