import type { Files } from "../../../wasm/src/types/scenario.ts";
import { SCENARIO_JSON, type Unapplied } from "./document.ts";
import type { Outcome } from "./problems.ts";
import type { Session } from "./session.ts";

/** The unapplied text of the mod's files, without that of the scenario's JSON. */
export function unappliedFiles({ [SCENARIO_JSON]: _, ...files }: Unapplied): Unapplied {
  return files;
}

/** A mod's files as the editor shows them. */
export function withUnapplied(files: Files | undefined, unapplied: Unapplied): Files {
  const typed = Object.entries(unappliedFiles(unapplied)).map(([path, { text }]) => [path, text]);
  return { ...files, ...Object.fromEntries(typed) };
}

/** As in "the unapplied changes to Main.lua and the scenario's JSON". */
export function describeUnapplied(unapplied: Unapplied): string {
  const names = Object.keys(unapplied).map((path) =>
    path === SCENARIO_JSON ? "the scenario's JSON" : path.replace(/.*\//, ""),
  );
  return `the unapplied changes to ${new Intl.ListFormat("en").format(names)}`;
}

export function applyFiles(session: Session): Promise<Outcome> {
  const applies = unappliedFiles(session.document.unapplied.peek());
  return session.edit(
    "the Lua edit",
    (scenario) => ({ ...scenario, files: withUnapplied(scenario.files, applies) }),
    { applies, lua: true },
  );
}

/** Brings forward an editor that holds unapplied text. */
export function revealUnapplied(session: Session): void {
  const [file] = Object.keys(unappliedFiles(session.document.unapplied.peek()));
  session.reveal(file ? "lua" : "data", { file: file ?? SCENARIO_JSON, line: 1 });
}
