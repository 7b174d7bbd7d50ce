import type { Reply } from "./protocol.ts";

/** A stand-in is called in the middle of the engine's work, which cannot wait for a promise. */
function fetchNow(address: string): WebAssembly.Module {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  self.postMessage({ fetching: true } satisfies Reply);
  request.send();
  self.postMessage({ fetching: false } satisfies Reply);
  if (request.status !== 200) throw new Error(`The engine could not be fetched (HTTP ${request.status}).`);
  return new WebAssembly.Module(request.response);
}

/**
 * Starts the first part of the engine (`web/split/`). For each function that it lacks it imports a stand-in,
 * named for its place in the function table. The first to be called brings in the rest, which fills those places.
 * `rest` is that part, or its address.
 */
export async function instantiate(
  first: WebAssembly.Module,
  rest: WebAssembly.Module | string,
  imports: WebAssembly.Imports,
): Promise<WebAssembly.Instance> {
  let whole = false;
  function standIn(place: number, ...args: unknown[]): unknown {
    if (!whole) {
      const module = typeof rest === "string" ? fetchNow(rest) : rest;
      new WebAssembly.Instance(module, { primary: instance.exports });
    }
    whole = true;
    return table?.get(place)(...args);
  }
  const placeholder = new Proxy({}, { get: (_, name) => standIn.bind(null, Number(name)) });
  const instance = await WebAssembly.instantiate(first, { ...imports, placeholder });
  const table = Object.values(instance.exports).find((item) => item instanceof WebAssembly.Table);
  return instance;
}
