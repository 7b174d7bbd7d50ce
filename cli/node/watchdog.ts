import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { compileCore } from "./core.ts";
import { print } from "./output.ts";
import type { Job, Message } from "./worker.ts";

const CHECK_MILLISECONDS = 50;

/** Gives the exit status, or null if the run stalled and was ended. Its checkpoints are added to `kept`. */
function attempt(
  args: string[],
  checkpoints: Job["checkpoints"],
  kept: Uint8Array[],
): Promise<number | null> {
  const heartbeat = new Int32Array(new SharedArrayBuffer(4));
  // The thread takes longer to start than the module does to compile, so both happen at once.
  const worker = new Worker(new URL("./worker.js", import.meta.url));
  const sendJob = (module: WebAssembly.Module) =>
    worker.postMessage({
      module,
      coreCount: availableParallelism(),
      args,
      checkpoints,
      showsColour: process.stdout.isTTY === true && !process.env.NO_COLOR,
      showsProgress: process.stderr.isTTY === true,
      heartbeat,
    } satisfies Job);

  let status: number | null = null;
  let timeoutSeconds = 0;
  let last = { heartbeat: 0, time: performance.now() };
  const timer = setInterval(() => {
    const now = { heartbeat: Atomics.load(heartbeat, 0), time: performance.now() };
    if (timeoutSeconds === 0 || now.heartbeat !== last.heartbeat) last = now;
    else if (now.time - last.time > timeoutSeconds * 1000) void worker.terminate();
  }, CHECK_MILLISECONDS);

  worker.on("message", (message: Message) => {
    if (message.kind === "exit") status = message.status;
    else if (message.kind === "watch") timeoutSeconds = message.seconds;
    else if (message.kind === "checkpoint") kept.push(message.bytes);
    else if (message.kind === "stdout") print(message.bytes);
    else process.stderr.write(message.bytes);
  });
  return new Promise((resolve, reject) => {
    worker.on("error", reject);
    compileCore().then(sendJob, (error) => {
      reject(error);
      void worker.terminate();
    });
    worker.on("exit", () => {
      clearInterval(timer);
      resolve(status);
    });
  });
}

/** Runs one of the commands that are written in C++, and gives its exit status. */
export async function runWatched(args: string[]): Promise<number> {
  const kept: Uint8Array[] = [];
  let status = await attempt(args, undefined, kept);
  while (status === null) status = await attempt(args, kept, kept);
  return status;
}
