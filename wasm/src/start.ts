import type { CoreOptions } from "#core";
import type { LoadOptions } from "./types/api.ts";

export const inNode = typeof process === "object" && typeof process.versions?.node === "string";

// The name is not a literal, so that bundlers for the browser leave the import alone.
export const importFromNode = (name: string) =>
  import(/* @vite-ignore */ /* webpackIgnore: true */ `node:${name}`);

type Source = NonNullable<LoadOptions["wasm"]>;

/**
 * Unpacks a module that `wasm/generate/embed.ts` put into a script. Bundlers disagree on how to find a `.wasm`
 * file beside a package's code, and all of them can load a script.
 */
export function unpack(base64: string): Promise<ArrayBuffer> {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) packed[at] = text.charCodeAt(at);
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function download(address: URL | string): Promise<ArrayBuffer | Uint8Array> {
  if (inNode && !/^(https?|data):/.test(String(address))) {
    const { readFile } = await importFromNode("fs/promises");
    return readFile(String(address).startsWith("file:") ? new URL(address) : address);
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

async function compile(wasm: Source): Promise<WebAssembly.Module> {
  if (wasm instanceof WebAssembly.Module) return wasm;
  if (typeof wasm !== "string" && !(wasm instanceof URL)) return WebAssembly.compile(wasm);
  const bytes = new Uint8Array(await download(wasm));
  const start = new TextDecoder().decode(bytes.subarray(0, 15));
  if (!start.startsWith("\0asm")) {
    const hint = start.trimStart().startsWith("<")
      ? " Many servers send a page in place of a missing file."
      : "";
    throw new Error(`it is not WebAssembly, but begins with ${JSON.stringify(start)}.${hint}`);
  }
  return WebAssembly.compile(bytes);
}

/** Starts an Emscripten module. `packaged` gives the package's own WebAssembly. */
export async function start<Module>(
  create: (options: CoreOptions) => Promise<Module>,
  packaged: () => Promise<Source>,
  { wasm, instantiate }: LoadOptions,
): Promise<Module> {
  instantiate ??= async (imports) =>
    WebAssembly.instantiate(await compile(wasm ?? (await packaged())), imports);
  try {
    return await new Promise((resolve, reject) => {
      create({
        locateFile: (name) => name,
        instantiateWasm(imports, done) {
          instantiate(imports).then(done).catch(reject);
          return {};
        },
      }).then(resolve, reject);
    });
  } catch (cause) {
    const from = typeof wasm === "string" || wasm instanceof URL ? ` from ${String(wasm).slice(0, 200)}` : "";
    const why = cause instanceof Error ? cause.message : cause;
    throw new Error(`Aggroscope cannot load its WebAssembly${from}: ${why}`, { cause });
  }
}
