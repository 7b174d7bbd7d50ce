import { jobsOf } from "./analysis.ts";
import { Channel, joinBytes, toBytes } from "./channel.ts";
import { InputError } from "./input-error.ts";
import { loadCore } from "./load.ts";
import { recordingFunctionsOf } from "./recording.ts";
import { type CallNames, openSimulation } from "./simulation.ts";
import { studiesOf } from "./studies.ts";
import type { Engine, LoadOptions } from "./types/api.ts";
import type { ModFile, PageContent } from "./types/scenario.ts";

/** The files' paths and sizes, and their bytes end to end. */
function packFiles(files: ModFile[]): [object, Uint8Array] {
  if (
    !Array.isArray(files) ||
    !files.every((file) => typeof file?.path === "string" && file.content != null)
  ) {
    throw new InputError("Expected a list of files, each with a path and content");
  }
  const contents = files.map((file) => toBytes(file.content));
  return [
    { paths: files.map((file) => file.path), sizes: contents.map(({ length }) => length) },
    joinBytes(contents),
  ];
}

/** Loads a WebAssembly instance of its own. */
export async function loadEngine(options: LoadOptions = {}): Promise<Engine> {
  const core = await loadCore(options);
  const channel = new Channel(core, core);
  const calls = channel.json<CallNames>("callNames");
  return {
    version: channel.text("version"),
    createSimulation: (scenario, settings) => openSimulation(core, calls, scenario, settings),
    catalog: () => channel.json("catalog"),
    readScenario: (source, file) => channel.json("readScenario", { file }, toBytes(source)),
    readMod: (files) => channel.json("readMod", ...packFiles(files)),
    lint: (scenario) => channel.json("lint", {}, toBytes(scenario)),
    useDefinitions: (files) => channel.json("useDefinitions", ...packFiles(files)),
    gameMember: (type, name) => channel.json("gameMember", { type, name }),
    readSave: (source, file) => channel.json("readSave", { file }, toBytes(source)),
    readExport: (source, file) => channel.json("readExport", { file }, toBytes(source)),
    readLevel(source, { fileName = "", files = [], ...options } = {}) {
      const [names, bytes] = packFiles([{ path: fileName, content: source }, ...files]);
      return channel.json("readLevel", { ...options, ...names }, bytes);
    },
    isLevel: (start, file) => channel.json("isLevel", { file }, toBytes(start)),
    applyLevel: (scenario, level) =>
      channel.json(
        "applyLevel",
        ...packFiles([scenario, level].map((one) => ({ path: "", content: toBytes(one) }))),
      ),
    writePage(inspector, { recording = "", ...content }) {
      const [names, bytes] = packFiles([inspector, recording].map((one) => ({ path: "", content: one })));
      return channel.text("writePage", { ...content, ...names }, bytes);
    },
    readShared(source) {
      const content = channel.json<PageContent | null>("readShared", {}, toBytes(source));
      return content?.view
        ? { ...content, recording: channel.bytes("recordingOfPage", {}, toBytes(source)) }
        : content;
    },
    writeScenario: (scenario) => channel.text("writeScenario", {}, toBytes(scenario)),
    rename: (scenario, kind, from, to) => channel.json("rename", { kind, from, to }, toBytes(scenario)),
    encodeLink: (link) => channel.text("encodeLink", {}, toBytes(link)),
    decodeLink: (text) => channel.json("decodeLink", {}, toBytes(text)),
    ...jobsOf(core, channel),
    ...recordingFunctionsOf(core, channel),
    ...studiesOf(core),
  };
}
