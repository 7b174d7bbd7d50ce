import address from "../../../build/wasm/aggroscope.wasm?url";

export async function compile(): Promise<WebAssembly.Module> {
  const { ok, status, body } = await fetch(address);
  if (!ok) throw new Error(`The server answered HTTP ${status}.`);
  // Compiling as it streams needs this type, which not every host sends.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(body, { headers }));
}
