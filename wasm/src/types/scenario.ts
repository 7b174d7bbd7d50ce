/** The scenario in its clean form, and what comes of reading one. */

import type { EB1SimulationLevel, EntitySpecInput, EntityState, Point } from "#generated/calls.js";
import type { Json, JsonObject } from "./json.ts";

export type { EntityRef, Point } from "#generated/calls.js";
export type { Json, JsonObject };

export type Level = EB1SimulationLevel;
export type State = EntityState;
export type ScenarioEntity = EntitySpecInput;
export type Disposition = "Hostile" | "Neutral" | "Friendly";
export type TableName = "Aggro" | "Script" | "Interaction" | "Howling" | "Timeline";

export interface ScenarioCall {
  step?: number;
  call: string;
  args?: Json[];
  expect?: Json;
  note?: string;
}

export interface Site {
  name: string;
  position: Point;
}

/** A mod's files by path, each as text or as a list of lines. */
export type Files = Record<string, string | string[]>;

export interface Scenario {
  format?: number;
  title?: string;
  description?: string;
  seed?: number;
  start?: string | number;
  steps?: number;
  strict?: boolean;
  allowWarnings?: string[];
  settings?: JsonObject;
  simulation?: JsonObject;
  tables?: Partial<Record<TableName, JsonObject[]>>;
  sites?: Site[];
  entities?: ScenarioEntity[];
  files?: Files;
  /** Saves by slot name, ready for `Load`. */
  saves?: Record<string, Json>;
  calls?: ScenarioCall[];
}

/** A scenario as an object, as JSON text, or as the bytes of a file in UTF-8 or UTF-16. */
export type ScenarioSource = Scenario | string | Uint8Array;

/** One thing wrong with an input. */
export interface Problem {
  severity: "error" | "warning";
  /** The cause, without the place. */
  message: string;
  /** A warning's code, such as `unknown-key`. */
  code?: string;
  file?: string;
  /** A JSON path, such as `calls[2].args[0]`. */
  path?: string;
  /** Counted from 1, where the input was text. */
  line?: number;
  column?: number;
}

/** `value` is null exactly when one of the problems is an error. */
export interface Reading<T> {
  value: T | null;
  problems: Problem[];
}

/** A file of a mod's folder or zip. */
export interface ModFile {
  path: string;
  content: string | Uint8Array;
}

export interface Link {
  scenario: Scenario;
  /** Where the page was looking. Keys other than these two are the page's own. */
  view?: { step?: number; selected?: string | null; [key: string]: Json | undefined };
  /** The version that made the link, and its state hash at `view.step`. */
  made?: { version: string; hash: string };
}
