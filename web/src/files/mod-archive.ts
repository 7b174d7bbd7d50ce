// A scenario holds only the files that it runs. An archive is all of a mod as it was opened, so that it can be given back whole.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import type { Files } from "../../../wasm/src/types/scenario.ts";
import { textIn } from "./mod-edits.ts";
import { textOf } from "./mod-text.ts";

const MANIFEST = "lua/lua_manifest.json";

export interface ModArchive {
  /** Every file, by the path that it came with. */
  entries: Record<string, Uint8Array>;
  /** The paths of those that were too large to keep, or could not be unpacked. */
  leftOut: string[];
  /** What the core made of them. */
  files: Files;
}

/** Unpacks as much of a zip as fits in `room` bytes. */
export function unpack(zip: Uint8Array, room: number): Omit<ModArchive, "files"> {
  const leftOut: string[] = [];
  const unpacked = unzipSync(zip, {
    filter({ name, originalSize, compression }) {
      if (/[/\\]$/.test(name)) return false;
      const fits = originalSize <= room && [0, 8].includes(compression);
      if (fits) room -= originalSize;
      else leftOut.push(name);
      return fits;
    },
  });
  const entries = Object.entries(unpacked).map(([path, bytes]) => [path.replaceAll("\\", "/"), bytes]);
  return { entries: Object.fromEntries(entries), leftOut };
}

/** The layouts differ in what stands above `B2/` and the manifest, so that much of a path is never compared. */
const tailOf = (path: string) => path.replace(/^lua\//, "");

/** The path that a file of the scenario came with. Any deeper one of the same name was a copy or a library. */
function originOf(path: string, { entries, leftOut }: ModArchive): string | undefined {
  const all = [...Object.keys(entries), ...leftOut].sort((a, b) => a.length - b.length);
  const endingIn = (tail: string) =>
    all.find((entry) => `/${entry}`.toLowerCase().endsWith(`/${tail}`.toLowerCase()));
  return endingIn(path) ?? endingIn(tailOf(path));
}

/** Where a file belongs that the mod did not come with: beside others of its kind, or else in the mod's own folder. */
export function placeFor(path: string, archive: ModArchive): string {
  const known = Object.keys(archive.files);
  const sibling = known.find((other) => other.split("/")[0] === path.split("/")[0]);
  const guide = sibling ?? known[0] ?? "";
  const above = originOf(guide, archive)?.slice(0, -tailOf(guide).length) ?? "";
  return sibling ? above + tailOf(path) : above.replace(/(^|\/)(workspace\/)?(lua\/)?$/i, "$1") + path;
}

/** The mod as it was opened, with the scenario's edits. A file that was not edited keeps its very bytes. */
export function entriesOf(files: Files, archive?: ModArchive): Record<string, Uint8Array> {
  const source = archive ?? { entries: {}, leftOut: [], files: {} };
  const entries = { ...source.entries };
  for (const path of Object.keys(source.files)) {
    if (!Object.hasOwn(files, path)) delete entries[originOf(path, source) ?? ""];
  }
  // The game loads no Lua without a manifest, so a mod that has none is given one.
  const needsManifest = Object.keys(files).some((path) => path.startsWith("lua/"));
  const all = needsManifest ? { [MANIFEST]: '{ "bindings": { "B2": [] } }\n', ...files } : files;
  for (const [path, file] of Object.entries(all)) {
    const [text, opened] = [textOf(file), textIn(source.files, path)];
    const place = (opened !== undefined && originOf(path, source)) || placeFor(path, source);
    const old = entries[place];
    if (old && text === opened) continue;
    entries[place] = strToU8(
      old && strFromU8(old, true).includes("\r\n") ? text.replaceAll("\n", "\r\n") : text,
    );
  }
  return entries;
}

export const writeZip = (files: Files, archive?: ModArchive): Uint8Array<ArrayBuffer> =>
  zipSync(entriesOf(files, archive)).slice();
