import type { LiveRecorder } from "../embed/host.ts";
import type { Notices } from "../session/notices.ts";
import { type Outcome, refusal } from "../session/problems.ts";
import { count } from "../ui/format.ts";
import { type Choice, RecordedSession } from "./recorded-session.ts";

/** The inspector holds between one and two times this much of a live recording. */
const WINDOW_CHARACTERS = 4_000_000;

/** One subscription to the recorder, which is a whole recording from the moment that it began. */
class Stream {
  readonly stop: () => void;
  /** What the worker has not had yet. */
  waiting = "";
  #start = 0;
  #size = 0;

  constructor(recorder: LiveRecorder, grew: () => void) {
    this.stop = recorder.subscribe((lines) => {
      this.waiting += lines;
      this.#size += lines.length;
      if (this.#start > 0) grew();
      else this.#start = lines.length;
    });
  }

  /** How many windows it has filled. A crowd's first lines may be longer than one, and then set its size. */
  get windows(): number {
    return (this.#size - this.#start) / Math.max(WINDOW_CHARACTERS, this.#start);
  }

  take(): Uint8Array<ArrayBuffer> {
    const bytes = new TextEncoder().encode(this.waiting);
    this.waiting = "";
    return bytes;
  }
}

/**
 * Shows a recorder in the same page, in bounded memory. A recording cannot lose its start, so a second one begins
 * when the first is half full, and takes its place when it is full.
 */
export class LiveSession extends RecordedSession {
  readonly #recorder: LiveRecorder;
  readonly #choice: Choice = {
    version: { name: "live.jsonl", bytes: new Blob(), followed: true, growing: true, parts: 0 },
    part: 0,
  };
  #current?: Stream;
  #next?: Stream;
  /** The one that the worker has. */
  #shown?: Stream;
  #feeding = true;
  #droppedDifferences = 0;

  constructor(notices: Notices, recorder: LiveRecorder) {
    super(notices);
    this.#recorder = recorder;
  }

  async start(): Promise<Outcome> {
    try {
      this.#current = this.#subscribe();
    } catch (error) {
      return refusal(error);
    }
    const outcome = await this.#open(this.#current);
    this.#feeding = false;
    void this.#feed();
    return outcome;
  }

  override dispose(): void {
    this.#current?.stop();
    this.#next?.stop();
    this.#current = undefined;
    super.dispose();
  }

  #subscribe(): Stream {
    return new Stream(this.#recorder, () => this.#grew());
  }

  #grew(): void {
    if (this.#current && this.#next && this.#next.windows >= 1 && this.#current.windows >= 2) {
      this.#current.stop();
      [this.#current, this.#next] = [this.#next, undefined];
    }
    if (this.#current && this.#current.windows >= 1) this.#next ??= this.#subscribe();
    void this.#feed();
  }

  /** One piece is with the worker at a time, so a slow one gets fewer and larger pieces. */
  async #feed(): Promise<void> {
    if (this.#feeding) return;
    this.#feeding = true;
    // The game is in the middle of its frame.
    await Promise.resolve();
    while (this.#current) {
      const { version } = this.#choice;
      if (this.#shown?.waiting) {
        const more = this.#shown.take();
        version.bytes = new Blob([version.bytes, more]);
        this.report("The recording could not be read.", await this.append(version, more));
      } else if (this.#shown !== this.#current) await this.#moveOn(this.#current);
      else break;
    }
    this.#feeding = false;
  }

  #open(stream: Stream): Promise<Outcome> {
    this.#shown = stream;
    this.#choice.version.bytes = new Blob([stream.take()]);
    return this.show(this.#choice, this.cursor.step.peek());
  }

  /** Steps count from a recording's start, so the cursor has to find its moment again. */
  async #moveOn(stream: Stream): Promise<void> {
    const [before, step, wasLive] = [this.state.peek(), this.cursor.step.peek(), this.isLive.peek()];
    this.report("The recording could not be read.", await this.#open(stream));
    const after = this.state.peek();
    if (!before?.summary || !after?.summary) return;
    if (wasLive) await this.goLive();
    else await this.cursor.seek(step - (after.summary.firstT - before.summary.firstT));

    if (before.differences <= after.differences) return;
    this.#droppedDifferences += before.differences - after.differences;
    const text = `The check found at least ${count(this.#droppedDifferences, "difference")} before the timeline's present start.`;
    this.notices.show({ tone: "warning", text });
  }
}
