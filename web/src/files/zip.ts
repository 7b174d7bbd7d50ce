import { strToU8, zipSync } from "fflate";
import type { Files } from "../../../wasm/src/types/scenario.ts";
import { textOf } from "./mod-text.ts";

const MANIFEST = "lua/lua_manifest.json";

/** The game loads no Lua without a manifest, so a mod that was begun here is given one. */
export function writeZip(files: Files): Uint8Array<ArrayBuffer> {
  const needsManifest = Object.keys(files).some((path) => path.startsWith("lua/"));
  const all = needsManifest ? { [MANIFEST]: '{ "bindings": { "B2": [] } }\n', ...files } : files;
  const entries = Object.entries(all).map(([path, file]) => [path, strToU8(textOf(file))]);
  return zipSync(Object.fromEntries(entries)).slice();
}
