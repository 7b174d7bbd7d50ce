import { batch, computed, signal } from "@preact/signals";
import { STEPS_PER_SECOND } from "../../../wasm/src/constants.ts";
import type { OpenRecordingOptions } from "../../../wasm/src/types/recording.ts";
import type { Problem } from "../../../wasm/src/types/scenario.ts";
import { SPEEDS } from "../session/cursor.ts";
import type { Notices } from "../session/notices.ts";
import { type Outcome, refusal } from "../session/problems.ts";
import { Viewer } from "../session/viewer.ts";
import type { RecordingState } from "../worker/recordings.ts";

/** Playback that is at most this many real seconds behind a growing recording counts as live. */
const LIVE_SECONDS = 2;
const PLAY_THROUGH_MS = 1500;

/** One file's bytes. A followed file that is written anew becomes another version, so the earlier one stays. */
export interface FileVersion {
  name: string;
  bytes: Blob;
  /** It comes from the server, so a bad line is left out and does not spoil the rest. */
  followed: boolean;
  growing: boolean;
  /** How many recordings it was last found to hold. */
  parts: number;
}

/** One recording of one version. A part of 0 is the last, and moves on when another begins. */
export interface Choice {
  version: FileVersion;
  part: number;
}

/** An inspector that shows recordings. It has a worker of its own, so the user's scenario stays as it is meanwhile. */
export class RecordedSession extends Viewer {
  readonly showsRecording = true;
  readonly opened = signal(0);
  readonly comparedWith = signal(null);
  readonly versions = signal<FileVersion[]>([]);
  readonly chosen = signal<Choice | null>(null);
  readonly state = signal<RecordingState | null>(null);
  /** What is wrong with a followed file that has not come to be shown, such as a bad header. */
  readonly unshownProblems = signal<Problem[]>([]);
  /** Files laid under the recording, such as a table exported from the game. */
  readonly underlays = signal<{ name: string; bytes: Uint8Array }[]>([]);
  /** Null unless a server feeds it. */
  readonly connected = signal<boolean | null>(null);

  readonly summary = computed(() => this.state.value?.summary ?? null);
  readonly title = computed(
    () => this.summary.value?.source || this.chosen.value?.version.name || "Recording",
  );
  readonly isLive = computed(() => {
    const { steps = 0, rate = 0 } = this.summary.value ?? {};
    const isNear = steps - this.cursor.step.value <= 1 + LIVE_SECONDS * rate;
    return Boolean(this.chosen.value?.version.growing) && this.cursor.playing.value && isNear;
  });

  #queue: Promise<unknown> = Promise.resolve();
  /** What the worker is reading. It is not on show until it has a header. */
  #reading?: Choice;
  /** A followed file that has no header yet. It comes on show when it gets one, whatever is picked meanwhile. */
  #awaited?: Choice;

  /** Only the full inspector can turn to a scenario, and gives `simulateWith`. */
  constructor(
    notices: Notices,
    readonly simulateWith?: (settings: Record<string, number>) => Promise<Outcome>,
  ) {
    super(undefined, notices);
  }

  /** How another worker reads the recording that is on show. */
  options({ version, part }: Choice): OpenRecordingOptions {
    const files = this.underlays.peek().map(({ bytes }) => bytes);
    return { fileName: version.name, part, with: files, growing: version.followed };
  }

  /** A recording that cannot be read leaves the present one on show. */
  show(choice: Choice, step = 0): Promise<Outcome> {
    const { bytes } = choice.version;
    return this.#inTurn(() => this.#read(choice, bytes, step));
  }

  /** More of a version has come. The caller has already added it to the version's bytes. */
  append(version: FileVersion, more: Uint8Array): Promise<Outcome> {
    const { bytes } = version;
    return this.#inTurn(async () => {
      const choice = this.#reading;
      if (choice?.version !== version && this.#awaited?.version === version)
        return this.#read(this.#awaited, bytes, 0);
      if (choice?.version === version)
        await this.#adopt(choice, await this.worker.recordings.append(more), 0, false);
      return { ok: true, problems: [] };
    });
  }

  /** Reads the recording again with these files laid under it, or goes back to the old ones if that fails. */
  async layUnder(files: { name: string; bytes: Uint8Array }[]): Promise<Outcome> {
    const [before, choice] = [this.underlays.peek(), this.chosen.peek()];
    this.underlays.value = files;
    const outcome = choice
      ? await this.show(choice, this.cursor.step.peek())
      : refusal("No recording is open.");
    if (!outcome.ok) this.underlays.value = before;
    return outcome;
  }

  /** Goes to the newest moment, and plays on at the pace of the game. */
  async goLive(): Promise<void> {
    const { steps = 0, rate = STEPS_PER_SECOND } = this.summary.peek() ?? {};
    this.cursor.speed.value = SPEEDS.find((speed) => speed * STEPS_PER_SECOND >= rate) ?? Infinity;
    await this.cursor.seek(steps - rate / 2);
    this.cursor.play();
  }

  restart(): Promise<Outcome> {
    const choice = this.chosen.peek();
    this.worker.reset();
    return choice ? this.show(choice, this.cursor.step.peek()) : Promise.resolve({ ok: true, problems: [] });
  }

  async #read(choice: Choice, bytes: Blob, step: number): Promise<Outcome> {
    this.cursor.cancel();
    if (this.worker.trouble.peek()) this.worker.reset();
    const state = await this.worker.recordings.open(bytes, this.options(choice));
    this.#reading = choice;
    await this.#adopt(choice, state, step, true);
    return { ok: true, problems: state.problems };
  }

  async #adopt(choice: Choice, state: RecordingState, step: number, isOpening: boolean): Promise<void> {
    const { cursor } = this;
    const { version, part } = choice;
    this.unshownProblems.value = state.summary ? [] : state.problems;
    if (!state.summary) {
      this.#awaited = choice;
      return;
    }
    if (this.#awaited === choice) this.#awaited = undefined;
    const { steps, parts } = state.summary;
    const isAnother = choice !== this.chosen.peek() || (part === 0 && parts !== version.parts);
    const wasLive = this.isLive.peek();
    version.parts = parts;
    cursor.endAt(steps, version.growing);
    batch(() => {
      this.versions.value = [...new Set([...this.versions.peek(), version])];
      this.chosen.value = choice;
      this.state.value = state;
      if (!isAnother) return;
      this.selected.value = null;
      this.camera.value = null;
      this.opened.value++;
      cursor.forget();
    });
    if (isAnother || isOpening) {
      await cursor.around(() => this.#playThrough(), step);
      if (isAnother && version.growing && part === 0) await this.goLive();
    } else if (wasLive && !this.isLive.peek()) await this.goLive();
    else await cursor.refresh();
  }

  async #playThrough(): Promise<void> {
    await this.worker.runner.forgetLabels();
    // A recording that skips days would take long, and is then played only as far as the user goes.
    await this.worker.recordings.playThrough(PLAY_THROUGH_MS);
  }

  #inTurn(work: () => Promise<Outcome>): Promise<Outcome> {
    const turn = this.#queue.then(work).catch(refusal);
    this.#queue = turn;
    return turn;
  }
}
