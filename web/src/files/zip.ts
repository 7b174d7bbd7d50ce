import { strToU8, Unzip, type UnzipFile, UnzipInflate, zipSync } from "fflate";
import type { Files, ModFile } from "../../../wasm/src/types/scenario.ts";
import { textOf } from "./mod-text.ts";
import { Budget, bytesOf, maybeSource, PastLimit } from "./reading.ts";

/** DEFLATE grows at most a thousandfold, so one slice cannot get far past the budget. */
const SLICE_BYTES = 8192;
const DAMAGED = "The zip is damaged, cut short, encrypted or compressed in an unusual way.";
/** "PK\5\6" begins the record that ends every zip, which is followed by at most a comment. */
const END_MARK = [0x50, 0x4b, 5, 6];
const END_RECORD_BYTES = 22 + 0xffff;

const MANIFEST = "lua/lua_manifest.json";

function isWhole(zip: Uint8Array): boolean {
  const tail = zip.subarray(-END_RECORD_BYTES);
  return tail.some((_, at) => END_MARK.every((byte, offset) => tail[at + offset] === byte));
}

/** macOS writes names in UTF-8 without saying so, and they are then read as Latin-1. */
function nameOf({ name }: UnzipFile): string {
  try {
    return decodeURIComponent(escape(name));
  } catch {
    return name;
  }
}

/** Streams the zip and counts what really comes out, since the sizes that a zip declares may be lies. */
export async function readZip(file: File): Promise<ModFile[]> {
  const zip = await bytesOf(file);
  if (!isWhole(zip)) throw new Error(DAMAGED);
  const budget = new Budget("Unpacked, the zip");
  const found: { path: string; chunks: Uint8Array<ArrayBuffer>[] }[] = [];
  let failure: unknown;

  const unzip = new Unzip((entry) => {
    const path = nameOf(entry);
    if (/[/\\]$/.test(path)) return;
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    budget.countFile();
    found.push({ path, chunks });
    if (!maybeSource(path) && !/(^|[/\\])lua[/\\]/i.test(path)) return;
    // fflate reports what is thrown here by calling again, with it as the error.
    entry.ondata = (error, chunk) => {
      failure ??= error ?? undefined;
      if (error) return;
      budget.spend(chunk.length);
      chunks.push(chunk.slice());
    };
    entry.start();
  });
  unzip.register(UnzipInflate);

  for (let at = 0; at < zip.length && !failure; at += SLICE_BYTES) {
    try {
      unzip.push(zip.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= zip.length);
    } catch (error) {
      failure ??= error;
    }
  }
  if (failure) throw failure instanceof PastLimit ? failure : new Error(DAMAGED);
  return Promise.all(
    found.map(async ({ path, chunks }) => ({ path, content: await bytesOf(new Blob(chunks)) })),
  );
}

/** The game loads no Lua without a manifest, so a mod that was begun here is given one. */
export function writeZip(files: Files): Uint8Array<ArrayBuffer> {
  const needsManifest = Object.keys(files).some((path) => path.startsWith("lua/"));
  const all = needsManifest ? { [MANIFEST]: '{ "bindings": { "B2": [] } }\n', ...files } : files;
  const entries = Object.entries(all).map(([path, file]) => [path, strToU8(textOf(file))]);
  return zipSync(Object.fromEntries(entries)).slice();
}
