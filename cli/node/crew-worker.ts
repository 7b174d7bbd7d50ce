// One worker of a `Crew`, with an instance of the command line's module to itself.
import { workerData } from "node:worker_threads";
import { loadCore } from "./core.ts";
import { type Assignment, BOARD, DESK, ENDED, type Result } from "./crew.ts";

const { brief, tasks, board, desk, results } = workerData as Assignment;

function goesOn(): boolean {
  Atomics.add(desk, DESK.beats, 1);
  return Atomics.load(board, BOARD.stopped) === 0;
}

const start = async () => new (await loadCore()).TaskRunner(brief);

try {
  let runner = await start();
  while (goesOn()) {
    const task = Atomics.add(board, BOARD.nextTask, 1);
    if (task >= tasks) break;
    Atomics.store(desk, DESK.task, task);
    try {
      results.postMessage({ task, text: runner.run(task, goesOn) } satisfies Result);
    } catch {
      // After a trap, the module's memory cannot be trusted.
      results.postMessage({ task, text: "" } satisfies Result);
      runner = await start();
    }
  }
} finally {
  Atomics.store(desk, DESK.task, ENDED);
  Atomics.add(board, BOARD.endings, 1);
  Atomics.notify(board, BOARD.endings);
}
