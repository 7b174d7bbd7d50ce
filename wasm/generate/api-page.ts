import type { CallInfo, Catalog, FieldInfo, NamedTypeInfo, TypeInfo } from "../src/types/catalog.ts";
import {
  isOptional,
  MANAGERS,
  type Manager,
  NOTICE,
  namesUsedBy,
  ownedBy,
  parameterTypes,
  resultTypes,
} from "./catalog.ts";

const INTRODUCTION = `<!-- ${NOTICE} -->

# API reference

Every call has the same name and arguments in a scenario, in JavaScript and in Lua. The managers' names are the
game's [doc]; what is marked [ours] is not in the game, and neither are the world calls. Every default is ours.

In JSON and JavaScript an entity is its name or its integer id, and the invalid id is null. An enum is its name,
a point is \`[x, y]\` in centimetres, and a call with no result gives null.
`;

const KINDS: Record<string, string> = { void: "nothing", any: "any value", string: "text" };

const code = (text: string) => `\`${text}\``;
const prose = (text: string) => text.replace(/[<*]/g, "\\$&");
const linkTo = (name: string) => `[${name}](#${name.toLowerCase()})`;
const defaultText = (field: FieldInfo) => code(JSON.stringify(field.default));

function typeText(type: TypeInfo): string {
  if (type.kind === "named") return linkTo(type.name);
  if (type.kind === "optional") return `${typeText(type.of)} or null`;
  if (type.kind === "list") return `list of ${typeText(type.of)}`;
  if (type.kind === "map") return `map from entity to ${typeText(type.of)}`;
  return "time" in type ? "time of day" : (KINDS[type.kind] ?? type.kind);
}

function table(headings: string[], rows: string[][]): string {
  const line = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |\n`;
  return [headings, headings.map(() => "---"), ...rows].map(line).join("");
}

function parameterText(param: FieldInfo): string {
  return `${code(param.name)}: ${typeText(param.type)}${isOptional(param) ? ` = ${defaultText(param)}` : ""}`;
}

function callSection(call: CallInfo, manager?: Manager): string {
  const facts = [
    `Takes ${call.params.map(parameterText).join(", ") || "nothing"}.`,
    `Gives ${typeText(call.result)}.`,
  ];
  if (call.static) facts.push("The game declares it static.");
  if (call.beside) facts.push("[ours] The game does not offer it to Lua.");
  if (call.overridable) facts.push(`Override point: ${code(`${manager?.name}.Override_${call.name}`)}.`);
  return `### ${call.name}\n\n${prose(call.help)}\n\n${facts.map((fact) => `- ${fact}\n`).join("")}`;
}

function managerSections(catalog: Catalog, manager: Manager): string[] {
  const calls = ownedBy(manager.owner, catalog.calls);
  const points = calls.filter((call) => call.overridable).map((call) => linkTo(call.name));
  const properties = ownedBy(manager.owner, catalog.properties);
  return [
    `## ${manager.name}\n`,
    `In JavaScript it is ${code(`sim.${manager.owner}`)}. Lua can override ${points.join(", ")}.\n`,
    `Read a property with ${linkTo("GetProperty")}, or in Lua with a dot.\n`,
    table(
      ["Property", "Type", "Meaning"],
      properties.map(({ name, type, help }) => [code(name), typeText(type), prose(help)]),
    ),
    ...calls.map((call) => callSection(call, manager)),
  ];
}

function defaultCell(field: FieldInfo): string {
  if (!isOptional(field)) return "required";
  return field.type.kind === "named" && typeof field.default === "object" ? "" : defaultText(field);
}

/** Only a struct that people write has defaults worth showing. */
function typeBody(type: NamedTypeInfo, isWritten: boolean): string {
  if (type.kind === "enum")
    return `${type.values.map(({ name, value }) => `${code(name)} (${value})`).join(", ")}\n`;
  const rows = type.fields.map((field) => [
    code(field.name),
    typeText(field.type),
    ...(isWritten ? [defaultCell(field)] : []),
    `${field.ours ? "[ours] " : ""}${prose(field.help)}`,
  ]);
  return table(["Field", "Type", ...(isWritten ? ["Default"] : []), "Meaning"], rows);
}

export function apiPage(catalog: Catalog): string {
  const { calls, properties, roots, types } = catalog;
  const documents = [roots.scenario, roots.call].map((name): TypeInfo => ({ kind: "named", name }));
  const written = namesUsedBy(catalog, [...documents, ...parameterTypes(calls)]);
  const all = new Set([...namesUsedBy(catalog, resultTypes(calls, properties)), ...written]);
  return [
    INTRODUCTION,
    ...MANAGERS.flatMap((manager) => managerSections(catalog, manager)),
    "## World calls\n\nIn JavaScript they are on `sim.world`, and in Lua on `sandbox`.\n",
    ...ownedBy("world", calls).map((call) => callSection(call)),
    "## Types\n",
    ...[...all].map((name) => `### ${name}\n\n${typeBody(types[name], written.includes(name))}`),
  ].join("\n");
}
