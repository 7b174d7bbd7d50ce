/** What `sim.inspect` shows. */

import type { Action } from "./frame.ts";
import type { Disposition, EntityRef, Json, JsonObject, Level, Point, State } from "./scenario.ts";

export interface Named {
  id: number;
  name: string;
}

export interface ReasonView {
  reason: string;
  value: number;
  disposition: Disposition;
  /** False for an instant reason. */
  chases: boolean;
  /** The circle beyond which this reason decays faster. */
  leash: { origin: Point; radius: number; exceeded: boolean } | null;
}

export interface EntryView {
  source: Named;
  target: Named;
  total: number;
  topReason: string;
  disposition: Disposition;
  /** Oldest first. */
  reasons: ReasonView[];
  top: boolean;
  chasing: boolean;
  arrivalFired: boolean;
  arrivalDeferred: boolean;
  userAborted: boolean;
}

export interface ScheduleView {
  /** HHMM */
  start: number;
  end: number;
  site: string;
  days: string[];
  current: boolean;
}

export interface Details extends Named {
  position: Point;
  facing: number;
  speed: number;
  group: string;
  action: Action;
  level: Level;
  state: State;
  tickEnabled: boolean;
  possessed: boolean;
  stunned: boolean;
  emotion: string | null;
  autonomy: { switchedOn: boolean; blocked: boolean };
  /** `arrivalRadius` is the ring round the target, and null for `Follow`. */
  chase: { target: Named; aim: Point; timer: number; arrivalRadius: number | null } | null;
  walkBack: Point | null;
  /** Its own entries, in order of creation. */
  entries: EntryView[];
  /** The 100 largest entries aimed at it, out of `holderCount`. */
  holders: EntryView[];
  holderCount: number;
  /** Where it has lately been, oldest first. */
  trail: Point[];
  timeline: { id: string; site: string | null; schedules: ScheduleView[] } | null;
}

export interface EntityRow extends Named {
  action: Action;
  level: Level;
  state: State;
  topTarget: string | null;
  topTotal: number;
}

export interface Range {
  offset?: number;
  /** 100 unless given. */
  limit?: number;
}

export interface Page<Row> {
  /** How many rows match, on all pages. */
  total: number;
  offset: number;
  rows: Row[];
}

export interface Graph {
  nodes: Named[];
  edges: EntryView[];
  /** How many entities with aggro, held or received, were left out. */
  omitted: number;
}

/** One entity's totals by target. Each holds its value until the next of `steps`. */
export interface Plot {
  /** Ascending, and ending at the horizon. */
  steps: number[];
  /** `totals` pairs with `steps`, and is null where there is no entry. */
  series: { target: Named; totals: (number | null)[] }[];
  marks: { step: number; kind: "switch" | "arrival"; target: Named | null }[];
}

export interface TaskRow {
  /** Its place in the manager's lookup list. */
  index: number;
  entity: Named;
  type: "Timeline" | "MobileMessage" | "TickDisabled";
  /** Such as `Tue 08:30`. */
  due: string;
  overdue: boolean;
}

/** Each list is cut to a window; a task list's window lies round its cursor. */
export interface PseudoView {
  levels: Record<"SLOD0" | "SLOD1" | "SLOD2", { simulating: number; parked: number; tickOff: number }>;
  cheatActive: boolean;
  tasks: Page<TaskRow> & { cursor: number };
  tickDisabledTasks: Page<TaskRow> & { cursor: number };
  tracked: Page<{ entity: Named; since: string }>;
  temporarilyEnabled: Page<{ entity: Named; secondsLeft: number }>;
  slots: string[];
}

export interface EventFilter {
  types?: string[];
  /** As the source or the target. */
  entity?: EntityRef;
  /** Part of the sentence, in any letter case. */
  text?: string;
}

export interface EventRow {
  /** Its place among all the events of the run. */
  id: number;
  step: number;
  type: string;
  sentence: string;
  source: Named | null;
  target: Named | null;
  /** The id of the event that led to this one. */
  cause: number | null;
  /** The Lua line that a warning is about. */
  place: { file: string; line: number } | null;
  /** The event as `GetEvents` gives it. */
  fields: JsonObject;
}

export interface Mark {
  step: number;
  kind: "call" | "arrival" | "warning" | "finding" | "passed" | "failed";
  /** How many marks of this kind lie too close to be told apart. The label is the first one's. */
  count: number;
  label: string;
}

export interface CallResult {
  /** Its place in the scenario's `calls`. */
  index: number;
  step: number;
  call: string;
  args: Json[];
  /** `pending` lies beyond the horizon; `done` has no `expect`. */
  outcome: "pending" | "done" | "passed" | "failed" | "error";
  result: Json;
  expect?: Json;
  error?: string;
}

export interface OverrideView {
  /** Without `Override_`. */
  function: string;
  form: "global" | "chunk" | "binding";
  file: string;
  line: number;
  calls: number;
}
