/** What goes into reading a scenario, and short names for the generated types of its parts. */

import type {
  EB1AggroDisposition,
  EB1SimulationLevel,
  EntitySpecInput,
  EntityState,
  Json,
  LinkContent,
  Scenario,
  TablesInput,
} from "#generated/types.js";

export type * from "#generated/types.js";

export type Caption = NonNullable<Scenario["guide"]>[number];
export type Control = NonNullable<Scenario["controls"]>[number];
export type Level = EB1SimulationLevel;
export type State = EntityState;
export type ScenarioEntity = EntitySpecInput;
export type Disposition = EB1AggroDisposition;
export type TableName = keyof TablesInput;

/** A mod's files by path, each as text or as a list of lines. */
export type Files = NonNullable<Scenario["files"]>;

/** It is drawn from the scenario's seed before the run. */
export type RandomValue<T> = { oneOf: T[] } | (T extends number | string ? { between: [T, T] } : never);

/** The same data, in which a random value may stand for any number, name or flag. */
export type WithRandomValues<T> = [T] extends [number | string | boolean | null | undefined]
  ? T | RandomValue<T>
  : [Json] extends [T]
    ? T
    : { [Key in keyof T]: WithRandomValues<T[Key]> };

/** A scenario as an object, as JSON text, or as the bytes of a file in UTF-8 or UTF-16. */
export type ScenarioSource = Scenario | WithRandomValues<Scenario> | string | Uint8Array;

/** A file of a mod's folder or zip. */
export interface ModFile {
  path: string;
  content: string | Uint8Array;
}

export interface LevelOptions {
  /** Names the level in problems, and gives the scenario its title. */
  fileName?: string;
  /** The solid layers or groups. By default their names decide. */
  solid?: string[];
  /** One of an LDtk project's levels; by default its first. */
  level?: string;
  /** The side of a tile in centimetres; 100 unless given. */
  cell?: number;
  /** The level files, templates and tilesets that it refers to. */
  files?: ModFile[];
}

/** A link, or a recording with its view. */
export interface PageContent {
  link?: string;
  recording?: Uint8Array;
  /** The recording's file `name`, its `part`, what lies under it as `with`, and where to look, as in a link. */
  view?: Link["view"];
}

export interface Link extends Omit<LinkContent, "view" | "made"> {
  /** Where the page was looking. Keys other than these two are the page's own. */
  view?: { step?: number; selected?: string | null; [key: string]: Json | undefined };
  /** The version that made the link, and its state hash at `view.step`. */
  made?: { version: string; hash: string };
}
