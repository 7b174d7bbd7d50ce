import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { FileResult, Files } from "./files.ts";
import { packagePath } from "./files.ts";
import type { WorkerPool } from "./worker-pool.ts";

export interface FileHost {
  tryFile(name: keyof Files, ...args: never[]): FileResult;
}

/** The JS side of the C++ `Platform`. The bytes it is handed are good only until it returns. */
export interface Host extends FileHost {
  readonly showsColour: boolean;
  readonly showsProgress: boolean;
  readonly coreCount: number;
  makeWorkerPool(job: string, tasks: number): WorkerPool;
  print(bytes: Uint8Array): void;
  printError(bytes: Uint8Array): void;
  now(): number;
  watch(seconds: number): void;
  progress(): void;
  keepCheckpoint(bytes: Uint8Array): void;
}

/** What bindings.cpp exports. */
export interface Core {
  TaskRunner: new (job: string) => { run(task: number, shouldContinue: () => boolean): string };
  run(host: Host, args: string[], checkpoints: Uint8Array[] | undefined): number;
  /** The game's definitions in those folders, or else in those that the mods' projects name. */
  readDefinitions(host: FileHost, folders: string[], modPaths: string[]): string;
  /** The message that `serve` sends the page. `underlayWords` has `--with` and its kin, each before its value. */
  readLive(
    host: FileHost & Partial<Pick<Host, "printError">>,
    scenarioPath: string,
    modPaths: string[],
    underlayWords: string[],
  ): string;
}

const BASE = packagePath("build/wasm/aggroscope-cli");

/** Threads that are handed one compiled module share the machine code that is made for it. */
export const compileCore = async (): Promise<WebAssembly.Module> =>
  WebAssembly.compile(readFileSync(`${BASE}.wasm`));

export async function loadCore(
  compiled: WebAssembly.Module | Promise<WebAssembly.Module> = compileCore(),
): Promise<Core> {
  const { default: create } = await import(pathToFileURL(`${BASE}.js`).href);
  const module = await compiled;
  return create({
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) {
      void WebAssembly.instantiate(module, imports).then(done);
      return {};
    },
  });
}
