import { InputError } from "../../../wasm/src/input-error.ts";
import type { Problem } from "../../../wasm/src/types/scenario.ts";

/** Whatever was thrown, as problems that can be shown in place. */
export function problemsOf(error: unknown): Problem[] {
  if (error instanceof InputError && error.problems.length > 0) return error.problems;
  return [{ severity: "error", message: error instanceof Error ? error.message : String(error) }];
}

/** How an attempt went. `problems` may hold warnings even when it is `ok`. */
export interface Outcome {
  ok: boolean;
  problems: Problem[];
}

/**
 * For problems with a scenario that the page put together. The user never saw its JSON, so lines, columns and
 * list indexes mean nothing to them. The names of keys do.
 */
export function withoutPlaces(problems: Problem[]): Problem[] {
  return problems.map((problem) => {
    const { severity, code, message, file, path } = problem;
    return file ? problem : { severity, code, message, path: path?.replace(/^.*\[\d+\]\.?/, "") };
  });
}

/** The outcome of an attempt that threw `error`. */
export const refusal = (error: unknown): Outcome => ({ ok: false, problems: problemsOf(error) });

/** The user closed a question. Nothing was done, and nothing went wrong. */
export const DECLINED: Outcome = { ok: false, problems: [] };
