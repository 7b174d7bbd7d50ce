// Runs the C++ command line on a thread that the watchdog can end.
import { parentPort } from "node:worker_threads";
import { loadCore } from "./core.ts";
import { tryFile } from "./files.ts";
import { WorkerPool } from "./worker-pool.ts";

export interface Job {
  module: WebAssembly.Module;
  coreCount: number;
  args: string[];
  checkpoints: Uint8Array[] | undefined;
  showsColour: boolean;
  showsProgress: boolean;
  /** Its one element changes whenever the run makes progress. */
  heartbeat: Int32Array;
}

export type Message =
  | { kind: "stdout" | "stderr" | "checkpoint"; bytes: Uint8Array }
  | { kind: "watch"; seconds: number }
  | { kind: "exit"; status: number };

const job = await new Promise<Job>((take) => parentPort?.once("message", take));
const { module, coreCount, args, checkpoints, showsColour, showsProgress, heartbeat } = job;
const post = (message: Message) => parentPort?.postMessage(message);
const progress = () => Atomics.add(heartbeat, 0, 1);

const status = (await loadCore(module)).run(
  {
    tryFile,
    showsColour,
    showsProgress,
    coreCount,
    makeWorkerPool: (work, tasks) => new WorkerPool(module, work, tasks),
    print: (bytes) => post({ kind: "stdout", bytes: bytes.slice() }),
    printError: (bytes) => post({ kind: "stderr", bytes: bytes.slice() }),
    keepCheckpoint: (bytes) => post({ kind: "checkpoint", bytes: bytes.slice() }),
    now: () => performance.now() / 1000,
    progress,
    watch(seconds) {
      progress();
      post({ kind: "watch", seconds });
    },
  },
  args,
  checkpoints,
);
post({ kind: "exit", status });
