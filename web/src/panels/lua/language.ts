import {
  autocompletion,
  type Completion,
  type CompletionContext,
  completeAnyWord,
  snippetCompletion,
} from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import type { CallInfo, Catalog } from "../../../../wasm/src/types/catalog.ts";
import { OWNERS } from "../shared/owners.ts";
import { parametersOf } from "./starters.ts";

const GLOBALS = [...Object.values(OWNERS).map(({ global }) => global), "inzoi", "print", "require"];

const words = (labels: string[]): Completion[] => labels.map((label) => ({ label }));

function callOption(call: CallInfo): Completion {
  const parameters = parametersOf(call);
  const fields = parameters.map((name) => `#{${name}}`).join(", ");
  return snippetCompletion(`${call.name}(${fields})`, {
    label: call.name,
    detail: `(${parameters.join(", ")})`,
    info: call.help,
  });
}

function overrideOption(call: CallInfo): Completion {
  const label = `Override_${call.name}`;
  return snippetCompletion(`${label} = function(${parametersOf(call).join(", ")})\n\t#{}\nend`, {
    label,
    info: call.help,
  });
}

/** What may follow `holder.` or `holder:`. Of a variable of the mod's own, anything may. */
function members({ calls, properties, types }: Catalog, holder: string, method: boolean): Completion[] {
  const named = types[holder];
  if (named?.kind === "enum") return words(named.values.map(({ name }) => name));
  if (holder.toLowerCase() === "inzoi") {
    return words(["getB2Manager", "event", ...Object.keys(types).filter((name) => name.startsWith("EB"))]);
  }
  const owner = Object.entries(OWNERS).find(([, { global }]) => global === holder)?.[0];
  const belongs = (item: { owner: string }) => (owner ? item.owner === owner : item.owner !== "world");
  const own = calls.filter(belongs);
  if (method) return own.filter((call) => !call.static).map(callOption);
  if (owner === "world") return [...own.map(callOption), ...words(["entity", "name", "on", "provide"])];
  const held = properties.filter(belongs).map(({ name, help }) => ({ label: name, info: help }));
  if (owner) {
    const statics = own.filter((call) => call.static).map(callOption);
    return [...own.filter((call) => call.overridable).map(overrideOption), ...statics, ...held];
  }
  const fields = Object.entries(types).flatMap(([name, type]) =>
    type.kind === "struct" && /^[FU]B\d/.test(name) ? type.fields : [],
  );
  return [...held, ...fields.map(({ name, help }) => ({ label: name, info: help }))];
}

/** Lua with completion from the table of calls, and of the reasons inside strings. */
export function luaLanguage(catalog: Catalog, reasons: () => Promise<string[]>): Extension {
  const complete = async (context: CompletionContext) => {
    const { from, text } = context.matchBefore(/\w*/) ?? { from: context.pos, text: "" };
    const before = context.state.sliceDoc(context.state.doc.lineAt(from).from, from);
    const offer = (options: Completion[]) => ({ from, options, validFor: /^\w*$/ });
    if (before.includes("--") || /^\d/.test(text)) return null;
    const [, holder, separator] = before.match(/([A-Za-z_]\w*|\))([.:])$/) ?? [];
    if (holder) return offer(members(catalog, holder, separator === ":"));
    if (text === "" && !context.explicit) return null;
    if (/["']$/.test(before)) return offer(words(await reasons()));
    const used = (await completeAnyWord(context))?.options ?? [];
    return offer(words([...new Set([...GLOBALS, ...used.map(({ label }) => label)])]));
  };
  return [
    StreamLanguage.define(lua),
    EditorView.lineWrapping,
    autocompletion({ override: [complete], icons: false }),
  ];
}
