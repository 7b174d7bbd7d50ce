import address from "../../../build/wasm/aggroscope.wasm?url";

let compiled: Promise<WebAssembly.Module> | undefined;

async function download(): Promise<WebAssembly.Module> {
  const { ok, status, body } = await fetch(address);
  if (!ok) throw new Error(`The engine could not be fetched (HTTP ${status}).`);
  // Compiling as it streams needs this type, which not every host sends.
  return WebAssembly.compileStreaming(
    new Response(body, { headers: { "Content-Type": "application/wasm" } }),
  );
}

/** Downloads and compiles the engine once, however many workers of the page ask for it. */
export function compiledEngine(): Promise<WebAssembly.Module> {
  compiled ??= download().catch((error) => {
    compiled = undefined;
    throw error;
  });
  return compiled;
}
