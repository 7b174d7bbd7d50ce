import type { Core, Session } from "#core";
import { Channel, joinBytes, toBytes } from "./channel.ts";
import { InputError } from "./input-error.ts";
import { playbackOf } from "./simulation.ts";
import type {
  OpenRecordingOptions,
  Recording,
  RecordingFunctions,
  RecordingSource,
} from "./types/recording.ts";
import type { Scenario, ScenarioSource } from "./types/scenario.ts";

/** A large file crosses into the module in pieces, so that it is never held there whole. */
const PIECE_BYTES = 4 << 20;

const isSource = (source: unknown): source is RecordingSource =>
  typeof source === "string" || ArrayBuffer.isView(source) || source instanceof ArrayBuffer;

function append(channel: Channel, source: RecordingSource): void {
  if (!isSource(source)) throw new InputError("Expected the text or the bytes of a recording");
  const bytes = toBytes(source);
  for (let at = 0; at < bytes.length; at += PIECE_BYTES)
    channel.bytes("append", {}, bytes.subarray(at, at + PIECE_BYTES));
}

function recordingOn(channel: Channel, session: Session): Recording {
  const playback = playbackOf(channel, session);
  return Object.assign(playback, {
    summary: () => channel.json("summary"),
    problems: () => channel.json("problems"),
    append: (more) => append(channel, more),
    finish: () => void channel.bytes("finish"),
    check: () => channel.json("check"),
    fit: () => channel.json("fit"),
    factsOf: (entity) => channel.json("recorded", { entity }),
    toScenario: (step = playback.currentStep) => channel.json("import", { step }),
  } satisfies Omit<Recording, keyof typeof playback>);
}

export function recordingFunctionsOf(core: Core, engine: Channel): RecordingFunctions {
  const layUnder = (scenario: ScenarioSource, files: ScenarioSource[]): Scenario => {
    if (!Array.isArray(files)) throw new InputError("Expected a list of files to lay under it");
    const all = [...files, scenario].map(toBytes);
    return engine.json("layUnder", { sizes: all.map(({ length }) => length) }, joinBytes(all));
  };

  const open = (pieces: Iterable<RecordingSource>, options: OpenRecordingOptions, holds: boolean) => {
    const { fileName: file, part, mods, lua, keyframeBudget } = options;
    const underlay = options.with && layUnder({}, options.with);
    const session = new core.Recording();
    const channel = new Channel(core, session);
    try {
      channel.bytes("open", { file, part, underlay, mods, lua, keyframeBudget, holds });
      for (const piece of pieces) append(channel, piece);
      if (!options.growing) channel.bytes("finish", { strict: true });
    } catch (error) {
      session.delete();
      throw error;
    }
    return recordingOn(channel, session);
  };

  return {
    openRecording: (source, options = {}) => open([source], options, true),
    checkRecording(source, options = {}) {
      const inPieces = !isSource(source) && typeof source?.[Symbol.iterator] === "function";
      const recording = open(
        inPieces ? source : [source as RecordingSource],
        { ...options, growing: false },
        false,
      );
      try {
        return {
          ...recording.check(),
          fit: recording.fit(),
          warnings: recording.problems(),
        };
      } finally {
        recording.dispose();
      }
    },
    isRecording: (start) => engine.json("isRecording", {}, toBytes(start)),
    record: (scenario, { lua } = {}) => engine.text("record", { lua }, toBytes(scenario)),
    layUnder,
  };
}
