// Definitions for the Lua language server. The value types that they name, such as FB1EntityId and TArray,
// are written by hand in lua/definitions/.
import {
  isOptional,
  MANAGERS,
  NOTICE,
  namesUsedBy,
  ownedBy,
  parameterTypes,
  resultTypes,
} from "./catalog.js";

/** Its fields come back as several results (L12). */
const WITH_OUT_PARAMETERS = "RestoreB2TickForDisabledEntities";

const comment = (help) => (help ? [`---${help}`] : []);
const nameOf = (field) => `${field.name}${isOptional(field) ? "?" : ""}`;

/** The managers deal in the game's own types; `sandbox` deals in plain tables, and takes names for ids. */
function typeText(type, { game, input }) {
  const inner = () => typeText(type.of, { game, input });
  switch (type.kind) {
    case "point":
      return input && !game ? "FVector|number[]" : "FVector";
    case "entity":
      if (type.object) return "FB2Entity";
      return input && !game ? "FB1EntityId|string|integer|nil" : "FB1EntityId";
    case "optional":
      return `${inner()}|nil`;
    case "list":
      return game ? `TArray<${inner()}>` : `(${inner()})[]`;
    case "map":
      return `TMap<FB1EntityId, ${inner()}>`;
    case "named":
      return input && !game ? `${type.name}|string` : type.name;
    default:
      return type.kind;
  }
}

function typeDefinition(name, { values, fields }, { game, input }) {
  if (fields) {
    const line = (field) => {
      const help = `${field.ours ? "Not in the game. " : ""}${field.help}`;
      return `---@field ${input ? nameOf(field) : field.name} ${typeText(field.type, { game, input })} # ${help}`;
    };
    return [`---@class ${name}`, ...fields.map(line)];
  }
  if (!game) return [`---@alias ${name} ${values.map((value) => `"${value.name}"`).join("|")}`];
  return [
    `---@enum ${name}`,
    `inzoi.${name} = {`,
    ...values.map((one) => `  ${one.name} = ${one.value},`),
    "}",
  ];
}

function functionDefinition(catalog, holder, call) {
  const game = call.owner !== "world";
  const results =
    call.name === WITH_OUT_PARAMETERS ? catalog.types[call.result.name].fields : [{ type: call.result }];
  return [
    ...comment(call.help),
    ...comment(call.beside && "The game does not offer this to Lua."),
    ...call.params.map(
      (param) => `---@param ${nameOf(param)} ${typeText(param.type, { game, input: true })}`,
    ),
    ...results
      .filter(({ type }) => type.kind !== "void")
      .map(({ type, name = "" }) => `---@return ${typeText(type, { game })} ${name}`.trimEnd()),
    `function ${holder}${game && !call.static ? ":" : "."}${call.name}(${call.params.map(({ name }) => name).join(", ")}) end`,
  ];
}

function overrideField({ name, params, result, help }) {
  const list = params.map((param) => `${param.name}: ${typeText(param.type, { game: true })}`).join(", ");
  const gives = result.kind === "void" ? "" : `: ${typeText(result, { game: true })}`;
  return `---@field Override_${name}? fun(${list})${gives} # ${help}`;
}

function managerDefinitions(catalog, owner) {
  const manager = MANAGERS[owner];
  const calls = ownedBy(owner, catalog.calls);
  return [
    [
      `---@class ${manager}`,
      ...ownedBy(owner, catalog.properties).map(
        ({ name, type, help }) => `---@field ${name} ${typeText(type, { game: true })} # ${help}`,
      ),
      ...calls.filter((call) => call.overridable).map(overrideField),
      `${manager} = {}`,
      `inzoi.${manager} = ${manager}`,
    ],
    [`---@return ${manager}`, `function ${manager}.Get() end`],
    ...calls.map((call) => functionDefinition(catalog, manager, call)),
  ];
}

export function luaDefinitions(catalog) {
  const worldCalls = ownedBy("world", catalog.calls);
  const gameCalls = catalog.calls.filter((call) => call.owner !== "world");
  const uses = new Map();
  const note = (types, use) => {
    for (const name of namesUsedBy(catalog, types)) if (!uses.has(name)) uses.set(name, use);
  };
  note([...parameterTypes(gameCalls), ...resultTypes(gameCalls, catalog.properties)], { game: true });
  const gameEnums = Object.keys(catalog.types).filter((name) => /^EB\d/.test(name));
  for (const name of gameEnums) uses.set(name, { game: true });
  note(parameterTypes(worldCalls), { input: true });
  note(resultTypes(worldCalls, []), {});

  const blocks = [
    ["---@meta", `-- ${NOTICE}`],
    ["---@class inzoi", "inzoi = {}"],
    ["---@class sandbox", "sandbox = {}"],
    ...[...uses].map(([name, use]) => typeDefinition(name, catalog.types[name], use)),
    ...Object.keys(MANAGERS).flatMap((owner) => managerDefinitions(catalog, owner)),
    ...worldCalls.map((call) => functionDefinition(catalog, "sandbox", call)),
  ];
  return blocks.map((lines) => `${lines.join("\n")}\n`).join("\n");
}
