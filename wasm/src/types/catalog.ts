/** The core's own description of its calls and types, from which forms and definitions are made. */

import type { Json } from "./scenario.ts";

export type TypeInfo =
  | { kind: "void" | "any" | "boolean" | "point" | "entity" }
  | { kind: "integer" | "number"; min?: number; max?: number }
  /** `role` says what the text names, such as `reason`, so that a form can offer a picker. */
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
}

export type NamedTypeInfo =
  | { kind: "struct"; fields: FieldInfo[] }
  | { kind: "enum"; values: { name: string; value: number }[] };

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
  roots: { scenario: string; settings: string; simulation: string; entity: string; aggroRow: string };
  eventTypes: string[];
}
