import createCore, { type Core } from "#core";
import type { LoadOptions } from "./types/api.ts";

const inNode = typeof process === "object" && typeof process.versions?.node === "string";

// The name is not a literal, so that bundlers for the browser leave the import alone.
const importFromNode = (name: string) => import(/* @vite-ignore */ /* webpackIgnore: true */ `node:${name}`);

async function download(address: URL | string): Promise<BufferSource> {
  if (inNode && !/^(https?|data):/.test(String(address))) {
    const { readFile } = await importFromNode("fs/promises");
    return readFile(String(address).startsWith("file:") ? new URL(address) : address);
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`Cannot load ${address}: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

async function compile(wasm: NonNullable<LoadOptions["wasm"]>): Promise<WebAssembly.Module> {
  if (typeof wasm === "string" || wasm instanceof URL) return WebAssembly.compile(await download(wasm));
  return wasm instanceof WebAssembly.Module ? wasm : WebAssembly.compile(wasm as BufferSource);
}

async function installedPath(): Promise<string> {
  const { createRequire } = await importFromNode("module");
  return createRequire(import.meta.url)
    .resolve("#core")
    .replace(/\.js$/, ".wasm");
}

export async function loadCore({ wasm, instantiate }: LoadOptions): Promise<Core> {
  // In a browser Emscripten finds the file itself, in a way that bundlers understand.
  if (wasm === undefined && !instantiate && !inNode) return createCore();
  const start: typeof instantiate =
    instantiate ??
    (async (imports) => WebAssembly.instantiate(await compile(wasm ?? (await installedPath())), imports));
  return new Promise((resolve, reject) => {
    createCore({
      locateFile: (name) => name,
      instantiateWasm(imports, done) {
        start(imports).then(done).catch(reject);
        return {};
      },
    }).then(resolve, reject);
  });
}
