import type { CallInfo } from "../../../../wasm/src/types/catalog.ts";
import { OWNERS } from "../shared/owners.ts";

/** `InSourceEntityId` is `sourceEntityId`. */
export function parametersOf({ params }: CallInfo): string[] {
  return params.map(({ name }) => name.replace(/^(?:In(?=[A-Z]))?(.)/, (_, first) => first.toLowerCase()));
}

/** The chunk file of the call's manager, in the mod that the file on show belongs to. */
export function chunkFileOf(call: CallInfo, shown = ""): string {
  const mod = /^mods\/[^/]+\//.exec(shown)?.[0] ?? "";
  return `${mod}lua/B2/Systems/${OWNERS[call.owner].global.slice(1)}.lua`;
}

/** An override in the form that has been seen to work. It says that it ran, and then calls the original. */
function starter(call: CallInfo, table: string): string[] {
  const parameters = parametersOf(call);
  const owner = call.static ? `inzoi.${OWNERS[call.owner].global}.` : "manager:";
  return [
    `-- ${call.help}`,
    `function ${table}.Override_${call.name}(${[...(call.static ? [] : ["manager"]), ...parameters].join(", ")})`,
    `  print(${[`"${call.name}"`, ...parameters].join(", ")})`,
    "  -- In here, the same call runs the native body.",
    `  ${call.result.kind === "void" ? "" : "return "}${owner}${call.name}(${parameters.join(", ")})`,
    "end",
  ];
}

/** The chunk file with an override of `call` in it, and the line to look at. One that is already there stays. */
export function withStarter(text: string, call: CallInfo): { text: string; line: number } {
  const lines = text.trim() === "" ? [] : text.trimEnd().split("\n");
  const present = lines.findIndex((line) => new RegExp(`^[^-]*\\bOverride_${call.name}\\b`).test(line));
  if (present >= 0) return { text, line: present + 1 };

  // The override goes into the table that the file returns, which needs a name for that.
  const closing = lines.findLastIndex((line) => /^return\b/.test(line));
  let table = /^return\s+(\w+)\s*(?:--.*)?$/.exec(lines[closing] ?? "")?.[1];
  if (table === undefined) {
    table = "M";
    if (closing >= 0) lines[closing] = lines[closing].replace(/^return/, "local M =");
    else lines.push("local M = {}");
    lines.push("", "return M");
  }
  const end = lines.findLastIndex((line) => /^return\b/.test(line));
  const head = lines.slice(0, end);
  if (head.at(-1) !== "") head.push("");
  return {
    text: [...head, ...starter(call, table), "", ...lines.slice(end), ""].join("\n"),
    line: head.length + 3,
  };
}
