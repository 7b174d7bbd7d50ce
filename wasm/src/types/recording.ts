/** Recordings: what another program did. The types of the answers are generated. */

import type { CheckReport, EntityRef, Fit, RecordedFacts, RecordingSummary } from "#generated/types.js";
import type { Simulation, SimulationOptions } from "./api.ts";
import type { Files, Problem, Scenario, ScenarioSource } from "./scenario.ts";

/** The text or the bytes of a recording, or of a log that holds one. */
export type RecordingSource = string | Uint8Array | ArrayBuffer;

export interface ReadRecordingOptions {
  /** Names the source in problems. */
  fileName?: string;
  /** Which recording of the file to take, from 1. By default the last. */
  part?: number;
  /** Files to lay under the header's settings, tables and plan. A later one lies above an earlier one. */
  with?: ScenarioSource[];
  /** The mods that the game ran with, as `readMod` gives them. */
  mods?: Files[];
  /** False leaves all Lua unloaded. */
  lua?: boolean;
}

export interface OpenRecordingOptions extends ReadRecordingOptions, SimulationOptions {
  /** More is to come through `append`. A bad line then throws nothing: it is left out and listed in `problems`. */
  growing?: boolean;
}

/** A recording in memory. It seeks and has the views of a simulation, but shows only what was recorded. */
export interface Recording
  extends Pick<Simulation, "inspect" | "currentStep" | "step" | "seek" | "seekFor" | "dispose"> {
  /** Null until a growing recording has a header. Everything else needs one. */
  summary(): RecordingSummary | null;
  problems(): Problem[];
  /** Adds the next bytes of a growing recording. They may end anywhere, even inside a character. */
  append(more: RecordingSource): void;
  /** Says that a growing recording has ended, so that a last line without a line break is read. */
  finish(): void;
  /** Where the lines so far differ from our rules. */
  check(): CheckReport;
  /** The settings that explain the lines so far. */
  fit(): Fit;
  /** What the recording says of an entity at the current step, beyond what `inspect.details` has. */
  factsOf(entity: EntityRef): RecordedFacts | null;
  /** A scenario that starts from a step, by default the current one. */
  toScenario(step?: number): Scenario;
}

export interface CheckedRecording extends CheckReport {
  fit: Fit;
  warnings: Problem[];
}

export interface RecordingFunctions {
  /** Reads a recording, and checks it as it goes. A bad line throws an `InputError`. */
  openRecording(source: RecordingSource, options?: OpenRecordingOptions): Recording;
  /** Only checks it. Given piece by piece, a recording of any length takes little memory. */
  checkRecording(
    source: RecordingSource | Iterable<RecordingSource>,
    options?: ReadRecordingOptions,
  ): CheckedRecording;
  /** Whether a file that begins with this is a recording, or a log that holds one. */
  isRecording(start: RecordingSource): boolean;
  /** Plays a scenario to its end, and gives the text of its recording. */
  record(scenario: ScenarioSource, options?: { lua?: boolean }): string;
  /** Fills in what a scenario leaves out from other files, as `--with` does. A later one lies above an earlier one. */
  layUnder(scenario: ScenarioSource, files: ScenarioSource[]): Scenario;
}
