import type { Problem } from "../../../wasm/src/types/scenario.ts";

/** The methods of an object in the worker, as the page sees them. */
export type Remote<T> = {
  [Name in keyof T as T[Name] extends (...args: never[]) => unknown ? Name : never]: T[Name] extends (
    ...args: infer Args
  ) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

export interface Request {
  id: number;
  object: "runner" | "engine" | "inspect" | "recordings" | "recording";
  method: string;
  args: unknown[];
}

export type Reply =
  | { id: number; value: unknown }
  /** Long work is still going on. */
  | { progress: unknown }
  /** With `problems` the input was at fault; without them the engine is broken. */
  | { id: number; error: string; problems?: Problem[] };
