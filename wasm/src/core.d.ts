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
    answerForStudies(request: string): boolean;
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
