import type { CallInfo, Catalog, FieldInfo, TypeInfo } from "../src/types/catalog.ts";
import type { Json } from "../src/types/json.ts";
import {
  fieldsOf,
  isOptional,
  NOTICE,
  namesUsedBy,
  ownedBy,
  parameterTypes,
  resultTypes,
} from "./catalog.ts";

/** What `inspect::declarations()` gives: the types of all the views, and the constants. */
export interface Declarations {
  types: Catalog["types"];
  constants: { name: string; value: Json; help: string }[];
}

const PRELUDE = `// ${NOTICE}

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

/** \`[x, y]\` in centimetres. */
export type Point = [number, number];

/** An entity's name, or its integer id. */
export type EntityRef = string | number;

/** A name such as \`"Guest*"\` repeats a call for each entity that it matches, and gives a list. */
type ForEach<Names, Result> = [Extract<Names, \`\${string}*\`>] extends [never] ? Result : Result[];
`;

/** The clean form of a scenario. These keys hold more than the catalog can say, or take any spelling. */
const SCENARIO_KEYS: Record<string, string> = {
  settings: "JsonObject",
  simulation: "JsonObject",
  tables: "Partial<Record<keyof TablesInput, JsonObject[]>>",
  sites: "Site[]",
  files: "Record<string, string | string[]>",
  saves: "Record<string, Json>",
  calls: "ScenarioCall[]",
  measures: 'Record<string, Omit<MeasureInput, "name">>',
  set: "JsonObject",
};

const comment = (help: string, indent = "  ") =>
  help ? `${indent}/** ${help.replaceAll("*/", "* /")} */\n` : "";

/** An optional in a view whose key is left out, where other optionals are null. */
const mayBeAbsent = (type: TypeInfo) => "absent" in type;

/** What is given may leave out what has a default, so a struct has a second type for input. */
function typeText(catalog: Catalog, type: TypeInfo, input: boolean): string {
  const inner = "of" in type ? typeText(catalog, type.of, input) : "";
  switch (type.kind) {
    case "void":
      return "null";
    case "any":
      return "Json";
    case "point":
      return type.role ? "Point | string" : "Point";
    case "entity":
      return input ? "EntityRef | null" : "string | null";
    case "integer":
    case "number":
      return input && type.time ? "number | string" : "number";
    case "optional":
      return mayBeAbsent(type) ? inner : `${inner} | null`;
    case "list":
      return `Array<${inner}>`;
    case "map":
      return `Record<string, ${inner}>`;
    case "named":
      return input && catalog.types[type.name].kind === "struct" ? `${type.name}Input` : type.name;
    default:
      return type.kind;
  }
}

function member(catalog: Catalog, field: FieldInfo, input: boolean, text?: string): string {
  const mark = (input ? isOptional(field) : mayBeAbsent(field.type)) ? "?" : "";
  return `${comment(field.help)}  ${field.name}${mark}: ${text ?? typeText(catalog, field.type, input)};\n`;
}

function declaration(catalog: Catalog, name: string, input: boolean): string {
  const type = catalog.types[name];
  if (type.kind === "enum")
    return `export type ${name} = ${type.values.map((value) => `"${value.name}"`).join(" | ")};\n`;
  const bases = type.fields.filter((field) => !field.name).map((base) => typeText(catalog, base.type, input));
  const members = type.fields.filter((field) => field.name).map((field) => member(catalog, field, input));
  const head = typeText(catalog, { kind: "named", name }, input) + (bases.length ? ` extends ${bases}` : "");
  const text = `export interface ${head} {\n${members.join("")}}\n`;
  // Every instance of a template, such as `Page<EventRow>`, gives the same generic declaration.
  const argument = name.match(/<(\w+)>$/)?.[1];
  return argument ? text.replace(new RegExp(`\\b${argument}\\b`, "g"), "T") : text;
}

function scenarioDeclarations(catalog: Catalog): string[] {
  const { scenario, call } = catalog.roots;
  const declare = (name: string, fields: FieldInfo[], special: Record<string, string>) =>
    `export interface ${name} {\n${fields.map((field) => member(catalog, field, true, special[field.name])).join("")}}\n`;
  const [keys, callKeys] = [fieldsOf(catalog, scenario), fieldsOf(catalog, call)];
  const used = namesUsedBy(
    catalog,
    [...keys, ...callKeys].map((field) => field.type),
  );
  return [
    ...used.map((name) => declaration(catalog, name, true)),
    declare("Scenario", keys, SCENARIO_KEYS),
    declare("ScenarioCall", callKeys, { step: "number", when: "JsonObject" }),
  ];
}

function method(catalog: Catalog, call: CallInfo): string {
  if (call.name === "GetProperty")
    return "GetProperty<Name extends keyof Properties>(name: Name): Properties[Name]";
  const generics: string[] = [];
  const params = call.params.map((param) => {
    const isEntity = param.type.kind === "entity";
    if (isEntity) generics.push(`Entity${generics.length + 1}`);
    const type = isEntity ? generics.at(-1) : typeText(catalog, param.type, true);
    return `${param.name}${isOptional(param) ? "?" : ""}: ${type}`;
  });
  const result = typeText(catalog, call.result, false);
  if (generics.length === 0) return `${call.name}(${params.join(", ")}): ${result}`;
  const bounds = generics.map((name) => `${name} extends EntityRef | null`).join(", ");
  return `${call.name}<${bounds}>(${params.join(", ")}): ForEach<${generics.join(" | ")}, ${result}>`;
}

function interfaceOf<Item extends { help: string }>(
  name: string,
  items: Item[],
  line: (item: Item) => string,
) {
  return `export interface ${name} {\n${items.map((item) => `${comment(item.help)}  ${line(item)};\n`).join("")}}\n`;
}

export function typeScriptTypes(catalog: Catalog, views: Declarations["types"]): string {
  const { calls, properties } = catalog;
  const declarations = new Set([
    ...namesUsedBy(catalog, parameterTypes(calls)).map((name) => declaration(catalog, name, true)),
    ...namesUsedBy(catalog, resultTypes(calls, properties)).map((name) => declaration(catalog, name, false)),
    ...scenarioDeclarations(catalog),
    ...Object.keys(views)
      .sort()
      .map((name) => declaration({ ...catalog, types: views }, name, false)),
  ]);
  const callsOf = (name: string, owner: CallInfo["owner"]) =>
    interfaceOf(name, ownedBy(owner, calls), (call) => method(catalog, call));
  return [
    PRELUDE,
    ...declarations,
    interfaceOf("Properties", properties, ({ name, type }) => `${name}: ${typeText(catalog, type, false)}`),
    callsOf("AggroCalls", "aggro"),
    callsOf("PseudoSimulationCalls", "pseudoSimulation"),
    callsOf("WorldCalls", "world"),
    "export {};\n",
  ].join("\n");
}

export function constantValues(constants: Declarations["constants"]): string {
  const lines = constants.map(({ name, value }) => `export const ${name} = ${JSON.stringify(value)};\n`);
  return `// ${NOTICE}\n${lines.join("")}`;
}

/** The type that `as const` would give a list or an object of plain values. */
function literalType(value: Json): string {
  const text = JSON.stringify(value);
  return Array.isArray(value)
    ? `readonly ${text}`
    : typeof value === "object"
      ? `Readonly<${text}>`
      : "number";
}

export function constantTypes(constants: Declarations["constants"]): string {
  const lines = constants.map(
    ({ name, value, help }) => `${comment(help, "")}export declare const ${name}: ${literalType(value)};\n`,
  );
  return `// ${NOTICE}\n${lines.join("")}`;
}
