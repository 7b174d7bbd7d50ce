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
