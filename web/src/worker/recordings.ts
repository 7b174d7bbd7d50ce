import {
  type Engine,
  InputError,
  type OpenRecordingOptions,
  type Problem,
  type Recording,
  type RecordingSummary,
} from "../../../wasm/src/index.ts";
import { Baseline } from "./baseline.ts";

const PIECE_BYTES = 8 << 20;

/** What the page needs to know after each piece of a recording. */
export interface RecordingState {
  /** Null while the file has no header yet. */
  summary: RecordingSummary | null;
  problems: Problem[];
  differences: number;
}

/** A recording whose step `step` is step 0 of the run on show. */
export interface GhostSource {
  bytes: Blob;
  options: OpenRecordingOptions;
  step: number;
}

/** The worker's recordings: the one on show in place of a simulation, or the one that gives a simulation its ghosts. */
export class Recordings {
  shown?: Recording;
  ghosts?: Baseline;
  /** A growing recording takes the place of the one on show only when it has a header. */
  #reading?: Recording;

  constructor(readonly engine: () => Engine) {}

  /** A whole file with a bad line is refused. In one that grows, bad lines are only left out. */
  async open(bytes: Blob, options: OpenRecordingOptions): Promise<RecordingState> {
    const recording = await this.#read(bytes, options);
    const problems = recording.problems();
    if (!options.growing && problems.some(({ severity }) => severity === "error")) {
      recording.dispose();
      throw new InputError(problems[0].message, problems);
    }
    if (this.#reading !== this.shown) this.#reading?.dispose();
    this.#reading = recording;
    return this.append(new Uint8Array());
  }

  append(more: Uint8Array): RecordingState {
    const recording = this.#reading;
    if (!recording) throw new InputError("No recording is open.");
    recording.append(more);
    const summary = recording.summary();
    if (summary && recording !== this.shown) {
      this.shown?.dispose();
      this.shown = recording;
    }
    return {
      summary,
      problems: recording.problems(),
      differences: summary ? recording.check().differenceCount : 0,
    };
  }

  /** The events, the plot and the marks reach only as far as has been played. */
  playThrough(milliseconds: number): void {
    this.shown?.seekFor(this.shown.summary()?.steps ?? 0, milliseconds);
  }

  async showGhosts(source: GhostSource | null): Promise<void> {
    const recording = source && (await this.#read(source.bytes, source.options));
    this.ghosts?.simulation.dispose();
    this.ghosts = recording
      ? new Baseline(recording, {
          name: "recording",
          from: source.step,
          until: recording.summary()?.steps ?? 0,
        })
      : undefined;
  }

  /** Piece by piece, so that the file is never in memory whole. */
  async #read(bytes: Blob, options: OpenRecordingOptions): Promise<Recording> {
    const recording = this.engine().openRecording("", { ...options, growing: true });
    try {
      for (let at = 0; at < bytes.size; at += PIECE_BYTES)
        recording.append(await bytes.slice(at, at + PIECE_BYTES).arrayBuffer());
      if (!options.growing) recording.finish();
      return recording;
    } catch (error) {
      recording.dispose();
      throw error;
    }
  }
}
