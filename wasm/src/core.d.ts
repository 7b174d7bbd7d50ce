/** The Emscripten module that wasm/bindings/ builds. */
declare module "#core" {
  /** Answers the request whose JSON arguments are in `input`. On failure `output` holds the error. */
  export interface Responder {
    answer(request: string): boolean;
  }

  export interface Session extends Responder {
    delete(): void;
  }

  export interface Core extends Responder {
    /** These are views of the module's memory, good until the next call into it. Null means no room. */
    input(size: number): Uint8Array | null;
    attachment(size: number): Uint8Array | null;
    output(): Uint8Array;
    /** Long work calls this with its figures, and stops if it gives false. */
    onProgress?(...figures: number[]): boolean;
    Session: new () => Session;
    Recording: new () => Session;
  }

  export interface CoreOptions {
    locateFile?(name: string): string;
    instantiateWasm?(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
  }

  export default function createCore(options?: CoreOptions): Promise<Core>;
}

/** The Emscripten module that wasm/managers/ builds. */
declare module "#managers" {
  import type { CoreOptions } from "#core";

  export interface Native {
    describe(className: string): { methods: string[]; overrides: string[] };
    /** The new object's address, or 0 after a call of `fail`. */
    make(className: string, args: unknown[]): number;
    call(address: number, method: number, args: unknown[]): unknown;
    isBusy(address: number): boolean;
    destroy(address: number): void;
    _addAggro(address: number, source: number, target: number, value: number, reason: number): number;
    /** C++ calls these two. */
    fail(message: string): void;
    catching<Args extends unknown[]>(
      owner: unknown,
      callback: (...args: Args) => unknown,
    ): (...args: Args) => unknown;
  }

  export default function createNative(options?: CoreOptions): Promise<Native>;
}

/** Each module's WebAssembly, gzipped. */
declare module "#core-base64" {
  const base64: string;
  export default base64;
}

declare module "#managers-base64" {
  const base64: string;
  export default base64;
}
