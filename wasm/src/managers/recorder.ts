import { InputError } from "../input-error.ts";
import { type Bound, HANDLE, type Handle, hooks } from "./native.ts";
import type { AggroManager, RecorderOptions } from "./types.ts";

type Listener = (lines: string) => void;

/** The recorder that is on each manager, which ends with it. */
export const recorders = new WeakMap<Handle, Recorder>();

/**
 * Writes all that a manager is told, reads and holds as a recording. It keeps no past, so its memory does not grow.
 * Give it to an `<aggroscope-inspector>` as that element's `recorder`.
 */
export class Recorder {
  readonly #listeners = new Set<Listener>();
  #handle: Handle | null;
  #waiting = "";

  constructor(manager: AggroManager, options: RecorderOptions = {}) {
    const handle = (manager as unknown as Bound | undefined)?.[HANDLE];
    if (handle?.className !== "AggroManager") throw new InputError("Recorder: it needs an AggroManager.");
    const write = (lines: string) => {
      if (this.#listeners.size > 0) this.#waiting += lines;
    };
    const plan = options?.plan ? `"plan":${JSON.stringify(options.plan)}` : "";
    handle.callNamed("Recorder.start", { write }, options, plan);
    handle.afterCall = () => {
      if (this.#waiting && !handle.isBusy()) this.#deliver();
    };
    recorders.set(handle, this);
    this.#handle = handle;
  }

  /**
   * Hands the listener a recording that begins now: at once its header and the present state, then whole lines about
   * five times in a real second. The listener runs between the manager's calls. Returns a function that stops it.
   */
  subscribe(listener: Listener): () => void {
    const own: Listener = (lines) => listener(lines);
    own(this.#call("subscribe") as string);
    this.#listeners.add(own);
    return () => void this.#listeners.delete(own);
  }

  /** Shows the entity from now on. Without this, it appears when the manager first asks about it. */
  track(entity: number): void {
    this.#call("track", entity);
  }

  /** Takes this frame's look at the entities now, and not in the next `Update`. */
  sample(): void {
    this.#call("sample");
  }

  /** Puts a remark on the recording's timeline. */
  note(text: string): void {
    this.#call("note", text);
  }

  /** Hands over all the lines so far, as a game that pauses should. */
  flush(): void {
    this.#call("flush");
  }

  /** Hands over the last lines, and takes the recorder off its manager. */
  dispose(): void {
    const handle = this.#handle;
    if (!handle) return;
    handle.requireIdle();
    this.#handle = null;
    recorders.delete(handle);
    handle.callNamed("Recorder.dispose");
  }

  #call(name: string, ...args: unknown[]): unknown {
    if (!this.#handle) throw new Error(`${name}: this Recorder has been disposed of.`);
    return this.#handle.callNamed(`Recorder.${name}`, ...args);
  }

  #deliver(): void {
    const lines = this.#waiting;
    this.#waiting = "";
    // One that subscribes meanwhile has these lines in its start already.
    for (const listener of [...this.#listeners]) {
      if (this.#listeners.has(listener)) hooks.catching(undefined, listener)(lines);
    }
  }
}
