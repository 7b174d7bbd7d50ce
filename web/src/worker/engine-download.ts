import { signal } from "@preact/signals";
import { withRetries } from "../sources/retry.ts";
import { compile } from "./engine-file.ts";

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
