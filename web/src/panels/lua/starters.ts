import type { CallInfo } from "../../../../wasm/src/types/catalog.ts";
import { OWNERS } from "../shared/owners.ts";

/** `InSourceEntityId` is `sourceEntityId`. */
export function parametersOf({ params }: CallInfo): string[] {
  return params.map(({ name }) => name.replace(/^(?:In(?=[A-Z]))?(.)/, (_, first) => first.toLowerCase()));
}

/** An override in the documented form that says it ran, and then does what the game does. */
function starter(call: CallInfo): string[] {
  const manager = OWNERS[call.owner].global;
  const parameters = parametersOf(call);
  const native = `${manager}${call.static ? "." : ":"}${call.name}(${parameters.join(", ")})`;
  return [
    `-- ${call.help}`,
    `${manager}.Override_${call.name} = function(${parameters.join(", ")})`,
    `  print(${[`"${call.name}"`, ...parameters].join(", ")})`,
    "  -- In here, the same call runs the native body.",
    `  ${call.result.kind === "void" ? "" : "return "}${native}`,
    "end",
  ];
}

/** The file with an override of `call` in it, and the line to look at. One that is already there stays. */
export function withStarter(text: string, call: CallInfo): { text: string; line: number } {
  const lines = text.trim() === "" ? [] : text.trimEnd().split("\n");
  const present = lines.findIndex((line) => new RegExp(`^[^-]*\\bOverride_${call.name}\\b`).test(line));
  if (present >= 0) return { text, line: present + 1 };

  const module = `Systems.${OWNERS[call.owner].global.slice(1)}`;
  if (!text.includes(module)) lines.unshift(`require("${module}")`);
  // Nothing may follow a file's `return`.
  const closing = lines.findLastIndex((line) => /^return\b/.test(line));
  const [head, tail] = closing < 0 ? [lines, []] : [lines.slice(0, closing), ["", ...lines.slice(closing)]];
  if (head.at(-1) !== "") head.push("");
  return { text: [...head, ...starter(call), ...tail, ""].join("\n"), line: head.length + 3 };
}
