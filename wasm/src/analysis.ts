import type { Core } from "#core";
import { type Channel, joinBytes, toBytes } from "./channel.ts";
import type { Engine } from "./types/api.ts";

const REPORT_GAP_MS = 50;

/** Runs `work` with a listener for the module's progress. What that throws must not unwind through C++. */
export function listening<T>(core: Core, listener: NonNullable<Core["onProgress"]>, work: () => T): T {
  let [due, shouldContinue, thrown] = [0, true, [] as unknown[]];
  core.onProgress = (...figures) => {
    if (!shouldContinue || performance.now() < due) return shouldContinue;
    due = performance.now() + REPORT_GAP_MS;
    try {
      shouldContinue = listener(...figures);
    } catch (error) {
      [shouldContinue, thrown] = [false, [error]];
    }
    return shouldContinue;
  };
  try {
    const result = work();
    if (thrown.length === 0) return result;
  } catch (error) {
    if (thrown.length === 0) throw error;
  } finally {
    core.onProgress = undefined;
  }
  throw thrown[0];
}

export function jobsOf(core: Core, channel: Channel): Pick<Engine, "compare" | "shrink"> {
  return {
    compare(a, b, { lua, onProgress } = {}) {
      const both = [toBytes(a), toBytes(b)];
      const report = (step: number, steps: number) => {
        onProgress?.({ step, steps });
        return true;
      };
      return listening(core, report, () =>
        channel.json("compare", { lua, sizeOfA: both[0].length }, joinBytes(both)),
      );
    },

    shrink(scenario, { lua, keep = "", budget = 60, onProgress } = {}) {
      const deadline = performance.now() + 1000 * budget;
      const report = (...[trials, entities, calls, rows, steps]: number[]) => {
        onProgress?.({ trials, entities, calls, rows, steps });
        // The first run only finds what to keep.
        return trials === 0 || performance.now() < deadline;
      };
      return listening(core, report, () =>
        channel.json("shrink", { lua, keep: String(keep) }, toBytes(scenario)),
      );
    },
  };
}
