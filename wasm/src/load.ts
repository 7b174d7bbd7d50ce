import createCore, { type Core } from "#core";
import { importFromNode, inNode, start, unpack } from "./start.ts";
import type { LoadOptions } from "./types/api.ts";

/** Node reads the file, which is quicker than unpacking it. */
async function packaged(): Promise<string | ArrayBuffer> {
  if (!inNode) return unpack((await import("#core-base64")).default);
  const { createRequire } = await importFromNode("module");
  return createRequire(import.meta.url)
    .resolve("#core")
    .replace(/\.js$/, ".wasm");
}

export const loadCore = (options: LoadOptions): Promise<Core> => start(createCore, packaged, options);
