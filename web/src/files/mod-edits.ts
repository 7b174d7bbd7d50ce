// How files that come from outside join a scenario whose own may have been edited in the page.
import type { Files } from "../../../wasm/src/types/scenario.ts";
import type { Work } from "../session/document.ts";
import { textOf } from "./mod-text.ts";

/** Files from a drop or from disk. */
export interface Arrival {
  files: Files;
  /** Whether they take the place of a file of the scenario, even if they hold none of that path. */
  replaces(path: string): boolean;
}

export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export const textIn = (files: Files | undefined, path: string): string | undefined =>
  files && Object.hasOwn(files, path) ? textOf(files[path]) : undefined;

/** The files whose text exists only in the page, applied or not, and that the arrival would change or remove. */
export function conflictsOf({ scenario, unapplied, mod }: Work, { files, replaces }: Arrival): string[] {
  const own = new Set([...(mod?.edited ?? []), ...Object.keys(unapplied).filter(Boolean)]);
  const shown = (path: string) => unapplied[path]?.text ?? textIn(scenario.files, path);
  return [...own].filter((path) => replaces(path) && shown(path) !== textIn(files, path));
}

/** The work's files once the arrival is in, with what that does to unapplied text. Those in `kept` stay the user's. */
export function withArrival(
  { scenario, unapplied, mod }: Work,
  { files, replaces }: Arrival,
  kept: string[],
) {
  const stays = (path: string) => !replaces(path) || kept.includes(path);
  const edited = (mod?.edited ?? []).filter(stays);
  // The order of the files is that in which further mods load, so a file that is replaced keeps its place.
  const all = Object.entries({ ...scenario.files, ...files });
  const taken = all.flatMap(([path, file]) => {
    if (edited.includes(path)) return [[path, scenario.files?.[path] ?? file]];
    return Object.hasOwn(files, path) || !replaces(path) ? [[path, file]] : [];
  });
  return {
    files: Object.fromEntries(taken) as Files,
    edited,
    discards: Object.keys(unapplied).filter((path) => path && !stays(path)),
  };
}

/** The files of a mod that a loose file of this name could be a new version of. */
export const namesakesOf = (name: string, paths: string[]): string[] =>
  paths.filter((path) => fileNameOf(path).toLowerCase() === name.toLowerCase());
