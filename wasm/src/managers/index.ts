// `aggroscope/managers`: the two managers, the planner and the recorder, for a game of your own.
import createNative, { type Native } from "#managers";
import base64 from "#managers-base64";
import { start, unpack } from "../start.ts";
import type { LoadOptions } from "../types/api.ts";
import { begin, boundClass, end, HANDLE, hooks } from "./native.ts";
import { Recorder, recorders } from "./recorder.ts";
import type {
  AggroHost,
  AggroManager,
  AggroOptions,
  Plan,
  Planner,
  PseudoHost,
  PseudoManager,
  PseudoSettings,
} from "./types.ts";

export { InputError } from "../input-error.ts";
export type * from "./types.ts";
export type { LoadOptions, Recorder };

/** The game's records count time in ticks. */
export const TICKS_PER_SECOND = 10_000_000;

export interface Managers {
  AggroManager: new (host: AggroHost, options?: AggroOptions) => AggroManager;
  PseudoManager: new (host: PseudoHost, options?: { settings?: Partial<PseudoSettings> }) => PseudoManager;
  Planner: new (plan: Plan) => Planner;
  Recorder: typeof Recorder;
}

function aggroManagerOf(native: Native): unknown {
  return class AggroManager extends boundClass(native, "AggroManager") {
    readonly #handle = this[HANDLE];
    readonly #reasons = new Map(
      (this.#handle.callNamed("AggroManager.reasons") as string[]).map((id, index) => [id, index]),
    );

    /** The usual add skips Embind. Any other goes the general way, which knows every error. */
    AddAggro(source: number, target: number, value: number, reason: string): unknown {
      const handle = this.#handle;
      const index = this.#reasons.get(reason);
      const isUsual =
        Number.isSafeInteger(source) &&
        Number.isSafeInteger(target) &&
        Number.isInteger(value) &&
        value === (value | 0);
      if (isUsual && index !== undefined && handle.address) {
        const outer = begin();
        const result = native._addAggro(handle.address, source, target, value, index);
        handle.afterCall?.();
        end(outer);
        if (result >= 0) return result === 1;
      }
      return handle.callNamed("AddAggro", source, target, value, reason);
    }

    override dispose(): void {
      try {
        recorders.get(this.#handle)?.dispose();
      } finally {
        super.dispose();
      }
    }
  };
}

/** Loads a WebAssembly instance of its own. Call `dispose` on what you make: the garbage collector does not. */
export async function loadManagers(options: LoadOptions = {}): Promise<Managers> {
  const native = Object.assign(await start(createNative, () => unpack(base64), options), hooks);
  return {
    AggroManager: aggroManagerOf(native),
    PseudoManager: boundClass(native, "PseudoManager"),
    Planner: boundClass(native, "Planner"),
    Recorder,
  } as unknown as Managers;
}
