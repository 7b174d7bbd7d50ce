import { signal } from "@preact/signals";
import address from "../../../build/wasm/aggroscope.wasm?url";
import { withRetries } from "../sources/retry.ts";

async function compile(): Promise<WebAssembly.Module> {
  const { ok, status, body } = await fetch(address);
  if (!ok) throw new Error(`The server answered HTTP ${status}.`);
  // Compiling as it streams needs this type, which not every host sends.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(body, { headers }));
}

/** The one download of the engine, for all the workers and inspectors of a page. */
class EngineDownload {
  readonly state = signal<"idle" | "fetching" | "ready" | Error>("idle");
  #attempt?: Promise<void>;
  #deliver = (_: WebAssembly.Module) => {};
  readonly #module = new Promise<WebAssembly.Module>((resolve) => (this.#deliver = resolve));

  /** It never rejects. Whatever needs the engine waits through a failure, and goes on when a later try works. */
  module(): Promise<WebAssembly.Module> {
    void this.start();
    return this.#module;
  }

  /** Begins the download, or tries again after a failure. Resolves once it is ready or has failed. */
  start(): Promise<void> {
    if (!this.#attempt || this.state.peek() instanceof Error) this.#attempt = this.#download();
    return this.#attempt;
  }

  async #download(): Promise<void> {
    this.state.value = "fetching";
    try {
      this.#deliver(await withRetries("The engine", compile));
      this.state.value = "ready";
    } catch (error) {
      this.state.value = error as Error;
    }
  }
}

export const engineDownload = new EngineDownload();
