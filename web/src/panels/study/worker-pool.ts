import { WorkerClient, WorkerLost } from "../../worker/client.ts";

const MOST_WORKERS = 8;
/** A task that shows no progress for this long is given up, and its worker replaced. */
const PATIENCE_SECONDS = 20;

export interface Tasks<Result> {
  count: number;
  run(worker: WorkerClient, task: number): Promise<Result>;
  /** Results come in no fixed order. */
  onResult(result: Result): void;
  /** The task hung, or took its worker down with it. */
  onLost(task: number, why: string): void;
  /** Once this gives false, no further task is started. */
  shouldContinue?(): boolean;
}

/** Does one task, and rejects with `WorkerLost` if it hangs. */
async function runWatched<Result>(worker: WorkerClient, work: () => Promise<Result>): Promise<Result> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const wind = () => {
    clearTimeout(timer);
    timer = setTimeout(() => worker.reset(), 1000 * PATIENCE_SECONDS);
  };
  worker.onProgress = wind;
  wind();
  try {
    return await work();
  } finally {
    clearTimeout(timer);
  }
}

/** Shares tasks out among workers of their own. One core is left to the run on show. */
export async function shareOut<Result>(tasks: Tasks<Result>, signal: AbortSignal): Promise<void> {
  const size = Math.min(Math.max(navigator.hardwareConcurrency - 1, 1), MOST_WORKERS, tasks.count);
  const workers = Array.from({ length: size }, () => new WorkerClient());
  const disband = () => {
    for (const worker of workers) worker.dispose();
  };
  signal.addEventListener("abort", disband);

  let next = 0;
  const work = async (worker: WorkerClient) => {
    while (next < tasks.count && !signal.aborted && (tasks.shouldContinue?.() ?? true)) {
      const task = next++;
      try {
        tasks.onResult(await runWatched(worker, () => tasks.run(worker, task)));
      } catch (error) {
        if (!(error instanceof WorkerLost)) throw error;
        if (signal.aborted) return;
        const trouble = worker.trouble.peek();
        tasks.onLost(
          task,
          trouble?.kind === "died"
            ? trouble.cause
            : `It made no progress for ${PATIENCE_SECONDS} s. Look for Lua that is stuck.`,
        );
        worker.reset();
      }
    }
  };
  try {
    await Promise.all(workers.map(work));
  } finally {
    next = tasks.count;
    disband();
  }
}
