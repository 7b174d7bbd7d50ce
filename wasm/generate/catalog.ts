// Questions about the catalog that several generators ask.
import type { CallInfo, Catalog, FieldInfo, PropertyInfo, TypeInfo } from "../src/types/catalog.ts";

export const MANAGERS = [
  { owner: "aggro", name: "FB2AggroManager" },
  { owner: "pseudoSimulation", name: "FB2PseudoSimulationManager" },
] as const;

export type Manager = (typeof MANAGERS)[number];

export const NOTICE = "Generated from Aggroscope's C++. Do not edit.";

export const ownedBy = <Item extends { owner: string }>(owner: CallInfo["owner"], items: Item[]) =>
  items.filter((item) => item.owner === owner);

export const isOptional = (field: FieldInfo) => "default" in field;

/** An enum has none. */
export function fieldsOf(catalog: Catalog, name: string): FieldInfo[] {
  const type = catalog.types[name];
  return type.kind === "struct" ? type.fields : [];
}

/** The names of the structs and enums that these types are made of, each once. */
export function namesUsedBy(catalog: Catalog, types: TypeInfo[]): string[] {
  const names = new Set<string>();
  const visit = (type: TypeInfo) => {
    if ("of" in type) visit(type.of);
    if (type.kind !== "named" || names.has(type.name)) return;
    names.add(type.name);
    for (const field of fieldsOf(catalog, type.name)) visit(field.type);
  };
  types.forEach(visit);
  return [...names];
}

export const parameterTypes = (calls: CallInfo[]) =>
  calls.flatMap((call) => call.params.map((param) => param.type));

export const resultTypes = (calls: CallInfo[], properties: PropertyInfo[]) => [
  ...calls.map((call) => call.result),
  ...properties.map((property) => property.type),
];
