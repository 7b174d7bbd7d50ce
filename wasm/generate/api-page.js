import {
  isOptional,
  MANAGERS,
  NOTICE,
  namesUsedBy,
  ownedBy,
  parameterTypes,
  resultTypes,
} from "./catalog.js";

const INTRODUCTION = `<!-- ${NOTICE} -->

# API reference

Every call has the same name and arguments in a scenario, in JavaScript and in Lua. The managers' names are the
game's [doc]; what is marked [ours] is not in the game, and neither are the world calls. Every default is ours.

In JSON and JavaScript an entity is its name or its integer id, and the invalid id is null. An enum is its name,
a point is \`[x, y]\` in centimetres, and a call with no result gives null.
`;

const code = (text) => `\`${text}\``;
const prose = (text) => text.replace(/[<*]/g, "\\$&");
const linkTo = (name) => `[${name}](#${name.toLowerCase()})`;

function typeText(type) {
  if (type.kind === "named") return linkTo(type.name);
  if (type.kind === "optional") return `${typeText(type.of)} or null`;
  if (type.kind === "list") return `list of ${typeText(type.of)}`;
  if (type.kind === "map") return `map from entity to ${typeText(type.of)}`;
  return type.time
    ? "time of day"
    : ({ void: "nothing", any: "any value", string: "text" }[type.kind] ?? type.kind);
}

function table(headings, rows) {
  const line = (cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |\n`;
  return [headings, headings.map(() => "---"), ...rows].map(line).join("");
}

const defaultText = (field) => code(JSON.stringify(field.default));

function callSection(call) {
  const params = call.params.map(
    (param) =>
      `${code(param.name)}: ${typeText(param.type)}${isOptional(param) ? ` = ${defaultText(param)}` : ""}`,
  );
  const notes = [
    call.beside && "[ours] as a function: the game does not offer it to Lua.",
    call.static && "Static.",
  ];
  const facts = [
    `Takes ${params.join(", ") || "nothing"}.`,
    `Gives ${typeText(call.result)}.`,
    call.overridable && `Override point: ${code(`${MANAGERS[call.owner]}.Override_${call.name}`)}.`,
  ];
  const help = [prose(call.help), ...notes].filter(Boolean).join(" ");
  return `### ${call.name}\n\n${help}\n\n${facts
    .filter(Boolean)
    .map((fact) => `- ${fact}\n`)
    .join("")}`;
}

function managerSections(catalog, owner) {
  const calls = ownedBy(owner, catalog.calls);
  const points = calls.filter((call) => call.overridable).map((call) => linkTo(call.name));
  const properties = ownedBy(owner, catalog.properties).map(({ name, type, help }) => [
    code(name),
    typeText(type),
    prose(help),
  ]);
  return [
    `## ${MANAGERS[owner]}\n\nIn JavaScript it is ${code(`sim.${owner}`)}. Lua can override ${points.join(", ")}.\n`,
    `Read a property with ${linkTo("GetProperty")}, or in Lua with a dot.\n`,
    table(["Property", "Type", "Meaning"], properties),
    ...calls.map(callSection),
  ];
}

function typeSection(name, { values, fields }, isWritten) {
  if (values)
    return `### ${name}\n\n${values.map(({ name, value }) => `${code(name)} (${value})`).join(", ")}\n`;
  const defaultCell = (field) => {
    if (!isOptional(field)) return "required";
    return field.type.kind === "named" && typeof field.default === "object" ? "" : defaultText(field);
  };
  const rows = fields.map((field) => [
    code(field.name),
    typeText(field.type),
    ...(isWritten ? [defaultCell(field)] : []),
    `${field.ours ? "[ours] " : ""}${prose(field.help)}`,
  ]);
  return `### ${name}\n\n${table(["Field", "Type", ...(isWritten ? ["Default"] : []), "Meaning"], rows)}`;
}

export function apiPage(catalog) {
  const { calls, properties, roots, types } = catalog;
  const documents = [roots.scenario, roots.call].map((name) => ({ kind: "named", name }));
  const written = namesUsedBy(catalog, [...documents, ...parameterTypes(calls)]);
  const all = new Set([...namesUsedBy(catalog, resultTypes(calls, properties)), ...written]);
  return [
    INTRODUCTION,
    ...Object.keys(MANAGERS).flatMap((owner) => managerSections(catalog, owner)),
    "## World calls\n\nIn JavaScript they are on `sim.world`, and in Lua on `sandbox`.\n",
    ...ownedBy("world", calls).map(callSection),
    "## Types\n",
    ...[...all].map((name) => typeSection(name, types[name], written.includes(name))),
  ].join("\n");
}
