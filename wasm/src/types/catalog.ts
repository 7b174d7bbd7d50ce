/** The core's own description of its calls and types, from which forms and definitions are made. */

import type { Json } from "./json.ts";

export type TypeInfo =
  | { kind: "void" | "any" | "boolean" }
  /** With the `role` `Site`, a site's name may stand for the point. */
  | { kind: "point"; role?: string }
  /** With `object`, Lua gets the entity itself and not its id. */
  | { kind: "entity"; object?: boolean }
  /** With `time`, it is a time of day: HHMM, or text such as `08:30`. */
  | { kind: "integer" | "number"; min?: number; max?: number; positive?: boolean; time?: boolean }
  /** `role` says what the text names, such as `Aggro` or `Site`, so that a form can offer a picker. */
  | { kind: "string"; role?: string }
  | { kind: "list" | "map" | "optional"; of: TypeInfo }
  /** A struct or an enum: see `Catalog.types`. */
  | { kind: "named"; name: string };

export interface FieldInfo {
  name: string;
  type: TypeInfo;
  help: string;
  /** Missing when the field is required. */
  default?: Json;
  /** The game's own type does not have it. */
  ours?: boolean;
  /** Set if a run has no use for this field of the game's row. To set a `notSimulated` one gives a warning. */
  use?: "ignored" | "notSimulated";
  /** Another key that is taken for it. */
  alias?: string;
}

export type NamedTypeInfo =
  | { kind: "struct"; fields: FieldInfo[] }
  /** An `open` enum also takes the game's values that are not simulated. */
  | { kind: "enum"; values: { name: string; value: number }[]; open?: boolean };

export interface CallInfo {
  name: string;
  owner: "aggro" | "pseudoSimulation" | "world";
  help: string;
  params: FieldInfo[];
  result: TypeInfo;
  /** It only reads. */
  query: boolean;
  overridable: boolean;
  static: boolean;
  /** It is offered beside the manager's documented functions. */
  beside: boolean;
}

export interface PropertyInfo {
  name: string;
  owner: "aggro" | "pseudoSimulation";
  help: string;
  type: TypeInfo;
}

export interface Catalog {
  calls: CallInfo[];
  properties: PropertyInfo[];
  types: Record<string, NamedTypeInfo>;
  /** The names in `types` of the structs that a scenario is made of. */
  roots: Record<"scenario" | "call" | "settings" | "simulation" | "entity" | "aggroRow", string>;
  eventTypes: string[];
  /** By type, what a filter can ask of an event. With `json` the value is a number or a flag, and otherwise text. */
  eventKeys: Record<string, { name: string; role?: string; choices?: string[]; json?: boolean }[]>;
  /** The commands of the `Script` table that are simulated. */
  commands: Record<"ExecuteType" | "ConditionType", { name: string; help: string }[]>;
}
