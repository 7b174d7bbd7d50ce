// One worker of a `WorkerPool`, with an instance of the command line's module to itself.
import { workerData } from "node:worker_threads";
import { loadCore } from "./core.ts";
import { type Assignment, ENDED, type Result, SHARED, STATE } from "./worker-pool.ts";

const { module, job, tasks, shared, state, results } = workerData as Assignment;

function shouldContinue(): boolean {
  Atomics.add(state, STATE.beats, 1);
  return Atomics.load(shared, SHARED.stopped) === 0;
}

const start = async () => new (await loadCore(module)).TaskRunner(job);

try {
  let runner = await start();
  while (shouldContinue()) {
    const task = Atomics.add(shared, SHARED.nextTask, 1);
    if (task >= tasks) break;
    Atomics.store(state, STATE.task, task);
    try {
      results.postMessage({ task, text: runner.run(task, shouldContinue) } satisfies Result);
    } catch {
      // After a trap, the module's memory cannot be trusted.
      results.postMessage({ task, text: "" } satisfies Result);
      runner = await start();
    }
  }
} finally {
  Atomics.store(state, STATE.task, ENDED);
  Atomics.add(shared, SHARED.endings, 1);
  Atomics.notify(shared, SHARED.endings);
}
