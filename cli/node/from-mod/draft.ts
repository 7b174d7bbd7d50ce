// `init --from`: runs a mod to find what it needs, and makes a first test and stand-ins that pass.
import { readFileSync } from "node:fs";
import { type Engine, loadEngine, type Scenario } from "../../../wasm/src/index.ts";
import { loadCore } from "../core.ts";
import { packagePath, tryFile } from "../files.ts";
import { alternatives, merge, standInsFile, type Touched } from "./stand-ins.ts";
import { applyTypes } from "./types.ts";

type Files = Record<string, string | string[]>;
export type Warning = { code: string; text: string; subject: string };
type Test = Record<string, unknown> & { files?: Files };

export interface Draft {
  test: string;
  /** For the parts that the mod used and has no stand-in for yet. */
  standIns: string;
  /** How many parts those are. */
  missing: number;
}

/** Each guess at a stand-in's value costs a run of the mod. */
const MOST_GUESSES = 60;
const STEPS = 150;

const isError = ({ code }: Warning) => code === "lua-error" || code === "lua-limit";

/** Whether a warning may be no mistake of the mod's. Modders have seen cheats work. */
export function isAllowable({ code, subject }: Warning): boolean {
  if (code === "game-would-refuse") return subject.endsWith(" is a cheat");
  return (
    code === "not-simulated" ||
    code === "unstable-order" ||
    (code === "patch-skipped" && subject !== "Enabled")
  );
}

export const allowanceFor = ({ code, subject }: Warning): string => `${code}:${subject}`;

/** An engine that has the game's definitions, and the mods' files. Both are read as `run` reads them. */
export async function openMods(paths: string[], definitionFolders: string[]): Promise<[Engine, Files]> {
  const core = await loadCore();
  const mods = JSON.parse(core.readLive({ tryFile }, "", paths, []));
  const definitions = JSON.parse(core.readDefinitions({ tryFile }, definitionFolders, paths));
  const error = mods.error ?? definitions.error;
  if (error !== undefined) throw new Error(error);
  const engine = await loadEngine();
  if (definitions.files.length > 0) engine.useDefinitions(definitions.files);
  return [engine, mods.files];
}

/** A short day with something for every callback, and a Zoi of each group that the manifest binds. */
function firstTest(mod: Files): Test {
  const manifests = Object.entries(mod).filter(([path]) => path.endsWith("lua_manifest.json"));
  const bound = manifests.flatMap(
    ([, lines]) =>
      [lines]
        .flat()
        .join()
        .match(/(?<=")(\w+Npc|EventCrowd)(?=")/g) ?? [],
  );
  return {
    format: 2,
    title: "The mod runs without an error",
    description: "Each callback is called once or more. Add calls with an expect for what the mod should do.",
    strict: true,
    steps: STEPS,
    entities: [
      { name: "Mina", position: [0, 0], group: "ResidenceFamily", possessed: true },
      { name: "Jun", position: [600, 0], group: "ResidenceFamily" },
      { name: "Sora", position: [0, 600] },
      ...[...new Set(bound)].map((group, index) => ({ name: group, position: [300 * index, -600], group })),
    ],
    calls: [
      { step: 1, call: "AddAggro", args: ["Jun", "Sora", 50, "AttackedByOther"] },
      { step: 30, call: "SendLuaMessage", args: ["Mina", "example", ""] },
      { step: 60, call: "SetPossessed", args: ["Mina", false] },
      { call: "SetPossessed", args: ["Mina", true] },
      { step: 100, call: "SkipTime", args: [24 * 60] },
      { step: 120, call: "Save", args: ["quick"] },
      { call: "Load", args: ["quick"] },
      { step: STEPS, call: "RunLua", args: ["sandbox.endScripts()"] },
    ],
  };
}

/** `others` are the mod's own tests, which may reach code that ours does not. */
export function draftFor(engine: Engine, mod: Files, others: Uint8Array[]): Draft {
  const recorder = readFileSync(packagePath("cli/node/starter/recorder.lua"), "utf8");
  const first = firstTest(mod);
  const touched: Touched = {};

  /** Plays a test, and gives its warnings. With an `answer` for the mod's questions, it records too. */
  function play(test: Test, standIns: string, answer?: boolean): Warning[] {
    const recording = answer === undefined ? "" : recorder.replace("answer = false", `answer = ${answer}`);
    // The `!` makes these run before the mod's own test code, whose stand-ins then take their place.
    const files = {
      ...test.files,
      ...mod,
      "sandbox/!recorder.lua": recording,
      "sandbox/!stand_ins.lua": standIns,
    };
    const run = engine.createSimulation(JSON.stringify({ ...test, files }));
    try {
      run.seek(run.inspect.status().steps);
      const warnings = run.inspect.verdict().warnings;
      if (recording) {
        merge(touched, run.world.RunLua("return require('sandbox.!recorder').touched") as Touched);
        applyTypes(engine, touched);
      }
      return warnings;
    } finally {
      run.dispose();
    }
  }

  const read = others.map((text) => engine.readScenario(text).value as Test | null);
  const tests = [first, ...read.filter((test) => test !== null)];
  for (const test of tests) for (const answer of [true, false]) play(test, "", answer);

  function errorCount(): number {
    // Plain values, and each new guess, may lead the mod to parts that it has not used before.
    for (const test of tests) play(test, standInsFile(touched), false);
    return tests.flatMap((test) => play(test, standInsFile(touched))).filter(isError).length;
  }
  let errors = errorCount();
  const guesses = [...alternatives(touched)].flatMap(([node, values]) =>
    values.map((value) => ({ node, value })),
  );
  for (const { node, value } of guesses.slice(0, MOST_GUESSES)) {
    if (errors === 0) break;
    const before = node.guess;
    node.guess = value;
    const count = errorCount();
    if (count < errors) errors = count;
    else node.guess = before;
  }

  const standIns = standInsFile(touched);
  const allowWarnings = [...new Set(play(first, standIns).filter(isAllowable).map(allowanceFor))];
  const test = engine.writeScenario(
    (allowWarnings.length > 0 ? { ...first, allowWarnings } : first) as Scenario,
  );
  const missing = Object.keys(touched.members ?? {}).length;
  return { test, standIns, missing };
}
