// Definitions for the Lua language server. The value types that they name, such as FB1EntityId and TArray,
// are written by hand in lua/definitions/.
import type { CallInfo, Catalog, FieldInfo, NamedTypeInfo, TypeInfo } from "../src/types/catalog.ts";
import {
  fieldsOf,
  isOptional,
  MANAGERS,
  type Manager,
  NOTICE,
  namesUsedBy,
  ownedBy,
  parameterTypes,
  resultTypes,
} from "./catalog.ts";
import type { Reference } from "./support-page.ts";

/** Its fields come back as several results (L12). */
const WITH_OUT_PARAMETERS = "RestoreB2TickForDisabledEntities";

/** Lua gets these as integers (L12). Our own enums are their names. */
const GAME_ENUMS = ["EB1SimulationLevel", "EB1AggroDisposition", "EntityState", "TaskType"];

/** The managers deal in the `game`'s own types; `sandbox` deals in plain tables, and takes names for ids. */
interface Use {
  game?: boolean;
  input?: boolean;
}

const nameOf = (field: FieldInfo) => `${field.name}${isOptional(field) ? "?" : ""}`;

function typeText(type: TypeInfo, { game, input }: Use): string {
  const inner = "of" in type ? typeText(type.of, { game, input }) : "";
  switch (type.kind) {
    case "point":
      return input && !game ? "FVector|number[]" : "FVector";
    case "entity":
      if (type.object) return "FB2Entity";
      return input && !game ? "FB1EntityId|string|integer|nil" : "FB1EntityId";
    case "optional":
      return `${inner}|nil`;
    case "list":
      return game ? `TArray<${inner}>` : `(${inner})[]`;
    case "map":
      return `TMap<FB1EntityId, ${inner}>`;
    case "named":
      return input && !game ? `${type.name}|string` : type.name;
    default:
      return type.kind;
  }
}

function typeDefinition(name: string, type: NamedTypeInfo, { game, input }: Use): string[] {
  if (type.kind === "struct") {
    const line = (field: FieldInfo) => {
      const help = `${field.ours ? "Not in the game. " : ""}${field.help}`;
      return `---@field ${input ? nameOf(field) : field.name} ${typeText(field.type, { game, input })} # ${help}`;
    };
    return [`---@class ${name}`, ...type.fields.map(line)];
  }
  const { values } = type;
  if (!game) return [`---@alias ${name} ${values.map((value) => `"${value.name}"`).join("|")}`];
  return [`---@alias ${name} integer`];
}

function enumDefinition([name, values]: [string, Record<string, number>]): string[] {
  const lines = Object.entries(values).map(([value, number]) => `  ${value} = ${number},`);
  return [`---@enum ${name}`, `inzoi.${name} = {`, ...lines, "}"];
}

function returnLines(catalog: Catalog, { name, result }: CallInfo, game: boolean): string[] {
  if (name === WITH_OUT_PARAMETERS && result.kind === "named") {
    return fieldsOf(catalog, result.name).map(
      (out) => `---@return ${typeText(out.type, { game })} ${out.name}`,
    );
  }
  return result.kind === "void" ? [] : [`---@return ${typeText(result, { game })}`];
}

function functionDefinition(catalog: Catalog, holder: string, call: CallInfo): string[] {
  const game = call.owner !== "world";
  return [
    `---${call.help}${call.beside ? " The game does not offer this to Lua." : ""}`,
    ...call.params.map(
      (param) => `---@param ${nameOf(param)} ${typeText(param.type, { game, input: true })}`,
    ),
    ...returnLines(catalog, call, game),
    `function ${holder}${game && !call.static ? ":" : "."}${call.name}(${call.params.map(({ name }) => name).join(", ")}) end`,
  ];
}

function overrideField({ name, params, result, help }: CallInfo): string {
  const list = params.map((param) => `${param.name}: ${typeText(param.type, { game: true })}`).join(", ");
  const gives = result.kind === "void" ? "" : `: ${typeText(result, { game: true })}`;
  return `---@field Override_${name}? fun(${list})${gives} # ${help}`;
}

function managerDefinitions(catalog: Catalog, { owner, name: manager }: Manager): string[][] {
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

export function luaDefinitions(catalog: Catalog, enums: Reference["enums"]): string {
  const worldCalls = ownedBy("world", catalog.calls);
  const gameCalls = catalog.calls.filter((call) => call.owner !== "world");
  const uses = new Map<string, Use>();
  const note = (types: TypeInfo[], use: Use) => {
    for (const name of namesUsedBy(catalog, types)) if (!uses.has(name)) uses.set(name, use);
  };
  note([...parameterTypes(gameCalls), ...resultTypes(gameCalls, catalog.properties)], { game: true });
  for (const name of GAME_ENUMS) uses.set(name, { game: true });
  note(parameterTypes(worldCalls), { input: true });
  note(resultTypes(worldCalls, []), {});

  const blocks = [
    ["---@meta", `-- ${NOTICE}`],
    ["---@class inzoi", "inzoi = {}"],
    ["---@class sandbox", "sandbox = {}"],
    ...Object.entries(enums).map(enumDefinition),
    ...[...uses]
      .filter(([name]) => !(name in enums))
      .map(([name, use]) => typeDefinition(name, catalog.types[name], use)),
    ...MANAGERS.flatMap((manager) => managerDefinitions(catalog, manager)),
    ...worldCalls.map((call) => functionDefinition(catalog, "sandbox", call)),
  ];
  return blocks.map((lines) => `${lines.join("\n")}\n`).join("\n");
}
