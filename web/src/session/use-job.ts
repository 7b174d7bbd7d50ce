import { useEffect, useState } from "preact/hooks";
import type { Problem } from "../../../wasm/src/types/scenario.ts";
import { WorkerClient } from "../worker/client.ts";
import type { Remote } from "../worker/protocol.ts";
import type { Runner } from "../worker/runner.ts";
import { problemsOf } from "./problems.ts";

export interface Job<Result, Progress> {
  running: boolean;
  progress?: Progress;
  result?: Result;
  problems: Problem[];
}

export type JobWork<Result> = (runner: Remote<Runner>, engine: WorkerClient["engine"]) => Promise<Result>;

/**
 * Does long work in a worker of its own, so that the run on show stays lively and cancelling is immediate.
 * A change of `work` cancels the work before it, and null is none.
 */
export function useJob<Result, Progress = unknown>(work: JobWork<Result> | null): Job<Result, Progress> {
  const [job, setJob] = useState<Job<Result, Progress>>({ running: false, problems: [] });

  useEffect(() => {
    setJob({ running: work !== null, problems: [] });
    if (!work) return;
    const worker = new WorkerClient();
    let show = setJob;
    worker.onProgress = (progress) => show({ running: true, progress: progress as Progress, problems: [] });
    work(worker.runner, worker.engine)
      .then(
        (result) => show({ running: false, result, problems: [] }),
        (error) => show({ running: false, problems: problemsOf(error) }),
      )
      .finally(() => worker.dispose());
    return () => {
      show = () => {};
      worker.dispose();
    };
  }, [work]);

  return job;
}
