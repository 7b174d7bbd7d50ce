import { unpack } from "../../../wasm/src/start.ts";

/** Takes the place of `engine-file.ts` in the npm package's element, which the user's bundler builds into their page. */
export async function compile(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await unpack((await import("#core-base64")).default));
}
