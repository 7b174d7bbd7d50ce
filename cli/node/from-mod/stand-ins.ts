// Turns what starter/recorder.lua saw a mod use into a file of stand-ins for its author to fill.

/** A node of the recorder's tree. An empty one arrives from Lua as an empty list. */
export interface Touched {
  members?: Record<string, Touched>;
  result?: Touched;
  use?: "number" | "text" | "boolean" | "table" | "id" | "enum" | "command" | "event";
  /** The Lua text that was chosen for it, where the first guess made the mod fail. */
  guess?: string;
  /** An enum value's real number. */
  number?: number;
}

const HEADER = `-- Stand-ins for the parts of the game that this mod used and Aggroscope lacks. Only tests run this file.
-- Every value is a guess: make each one give what the game would.`;

const VALUES = { number: "0", text: '""', boolean: "false", table: "{}", id: "idOf(1)" };
const ID_OF = `local function idOf(number)
  local id = inzoi.FB1EntityId()
  id.Value = number
  return id
end`;
const KEYWORDS =
  /^(and|break|do|else|elseif|end|false|for|function|goto|if|in|local|nil|not|or|repeat|return|then|true|until|while)$/;

const membersOf = (node: Touched) => Object.entries(node.members ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));

/** Adds what another run has seen. */
export function merge(into: Touched, from: Touched): Touched {
  into.use ??= from.use;
  if (from.result) into.result = merge(into.result ?? {}, from.result);
  for (const [name, member] of membersOf(from)) {
    into.members ??= Object.create(null) as Record<string, Touched>;
    into.members[name] = merge(into.members[name] ?? {}, member);
  }
  return into;
}

/** Each value of the tree that could be guessed differently, with the other guesses. */
export function* alternatives(node: Touched, depth = 0): Generator<[Touched, string[]]> {
  if (node.result) yield* alternatives(node.result, depth + 1);
  for (const [, member] of membersOf(node)) yield* alternatives(member, depth + 1);
  if (node.use === "command") yield [node, ['false, "Not available"']];
  else if (node.use === "boolean") yield [node, ["true"]];
  else if (node.use === "number") yield [node, ["1"]];
  else if (depth > 1 && !node.use && !node.result && !node.members) yield [node, ["0", '""', "{}"]];
}

function luaString(text: string): string {
  return `"${text.replace(/["\\]|\p{Cc}/gu, (letter) => `\\u{${letter.charCodeAt(0).toString(16)}}`)}"`;
}

/** `unused` is the value for a node that the mod only passed on. */
function luaValue(node: Touched, indent: string, unused: string): string {
  if (node.use === "command") return `function(args)\n  return ${node.guess ?? 'true, "OK", "{}"'}\nend`;
  if (node.guess !== undefined) return node.guess;
  if (node.result) return `function(...) return ${luaValue(node.result, indent, "nil")} end`;
  const lines = membersOf(node).map(([name, member], index) => {
    const key = /^[A-Za-z_]\w*$/.test(name) && !KEYWORDS.test(name) ? name : `[${luaString(name)}]`;
    const value = member.use === "enum" ? (member.number ?? index) : luaValue(member, `${indent}  `, "0");
    return `${indent}  ${key} = ${value},\n`;
  });
  if (lines.length > 0) return `{\n${lines.join("")}${indent}}`;
  return VALUES[node.use as keyof typeof VALUES] ?? unused;
}

function commentOn(name: string, node: Touched): string {
  if (node.use === "event")
    return `-- The event's fields. A test raises it with sandbox.emit(${luaString(name)}).\n`;
  if (name.startsWith("EB") && membersOf(node).some(([, { number }]) => number === undefined))
    return "-- These numbers are made up.\n";
  return "";
}

export function standInsFile(touched: Touched): string {
  const blocks = membersOf(touched).map(
    ([name, node]) =>
      `${commentOn(name, node)}sandbox.provide(${luaString(name)}, ${luaValue(node, "", "{}")})`,
  );
  const helpers = blocks.some((block) => block.includes(VALUES.id)) ? [ID_OF] : [];
  return `${[HEADER, ...helpers, ...blocks].join("\n\n")}\n`;
}
