import type { Problem } from "./types/scenario.ts";

/** Input that cannot be used. The message lists every problem with its place. */
export class InputError extends Error {
  override readonly name = "InputError";
  readonly problems: Problem[];

  constructor(message: string, problems: Problem[] = []) {
    super(message);
    this.problems = problems;
  }
}
