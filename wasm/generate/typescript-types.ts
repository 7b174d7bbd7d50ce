import type { CallInfo, Catalog, TypeInfo } from "../src/types/catalog.ts";
import { isOptional, NOTICE, namesUsedBy, ownedBy, parameterTypes, resultTypes } from "./catalog.ts";

const PRELUDE = `// ${NOTICE}

type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

/** \`[x, y]\` in centimetres. */
export type Point = [number, number];

/** An entity's name, or its integer id. */
export type EntityRef = string | number;

/** A name such as \`"Guest*"\` repeats a call for each entity that it matches, and gives a list. */
type ForEach<Names, Result> = [Extract<Names, \`\${string}*\`>] extends [never] ? Result : Result[];
`;

const comment = (help: string) => (help ? `  /** ${help.replaceAll("*/", "* /")} */\n` : "");

/** What is given may leave out what has a default, so a struct has a second type for input. */
function typeText(catalog: Catalog, type: TypeInfo, input: boolean): string {
  const inner = "of" in type ? typeText(catalog, type.of, input) : "";
  switch (type.kind) {
    case "void":
      return "null";
    case "any":
      return "Json";
    case "point":
      return "Point";
    case "entity":
      return input ? "EntityRef | null" : "string | null";
    case "integer":
    case "number":
      return input && type.time ? "number | string" : "number";
    case "optional":
      return `${inner} | null`;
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

function declaration(catalog: Catalog, name: string, input: boolean): string {
  const type = catalog.types[name];
  if (type.kind === "enum")
    return `export type ${name} = ${type.values.map((value) => `"${value.name}"`).join(" | ")};\n`;
  const members = type.fields.map((field) => {
    const mark = input && isOptional(field) ? "?" : "";
    return `${comment(field.help)}  ${field.name}${mark}: ${typeText(catalog, field.type, input)};\n`;
  });
  return `export interface ${typeText(catalog, { kind: "named", name }, input)} {\n${members.join("")}}\n`;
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

export function typeScriptTypes(catalog: Catalog): string {
  const { calls, properties } = catalog;
  const declarations = new Set([
    ...namesUsedBy(catalog, parameterTypes(calls)).map((name) => declaration(catalog, name, true)),
    ...namesUsedBy(catalog, resultTypes(calls, properties)).map((name) => declaration(catalog, name, false)),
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
