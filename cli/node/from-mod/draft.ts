// `init --from`: runs a mod to find what it needs, and makes a first test and stand-ins that pass.
import { readFileSync } from "node:fs";
import { loadEngine, type Scenario } from "../../../wasm/src/index.ts";
import { loadCore } from "../core.ts";
import { packagePath, tryFile } from "../files.ts";
import { alternatives, merge, standInsFile, type Touched } from "./stand-ins.ts";

type Files = Record<string, string | string[]>;
type Warning = { code: string; text: string };
type Test = Record<string, unknown> & { files?: Files };

export interface Draft {
  test: string;
  /** For the parts that the mod used and has no stand-in for yet. */
  standIns: string;
  /** How many parts those are. */
  missing: number;
  /** Warnings that the test allows, since no stand-in takes them away. */
  allowed: Warning[];
  /** Errors that no guess at the stand-ins took away. The test fails with them. */
  errors: Warning[];
}

/** Each guess at a stand-in's value costs a run of the mod. */
const MOST_GUESSES = 60;
const STEPS = 150;

const isError = ({ code }: Warning) => code === "lua-error" || code === "lua-limit";

/** The mods' files, read as `run --mod` reads them. */
async function readMods(paths: string[]): Promise<Files> {
  const { files, error } = JSON.parse((await loadCore()).readLive({ tryFile }, "", paths, []));
  if (error !== undefined) throw new Error(error);
  return files;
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

/** A warning as `allowWarnings` takes it: without its line, which edits change, and without its advice. */
function allowanceFor({ code, text }: Warning): string {
  const [subject] = text.replace(/^.*?\.(lua|json)(:\d+)?: /, "").split(/, so |, and |\. |\n/);
  return `${code}:${subject}`;
}

/** Names files by their path in the mod, and not by the folder that the draft's runs put it in. */
function withOwnPaths({ code, text }: Warning): Warning {
  return { code, text: text.replace(/\bmods\/[^/\n]+\/(?=lua\/|sandbox\/)/g, "") };
}

/** `others` are the mod's own tests, which may reach code that ours does not. */
export async function draftFor(modPaths: string[], others: Uint8Array[]): Promise<Draft> {
  const mod = await readMods(modPaths);
  const engine = await loadEngine();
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
      const warnings = run.world.GetEvents({ type: "Warning" }) as Warning[];
      if (recording)
        merge(touched, run.world.RunLua("return require('sandbox.!recorder').touched") as Touched);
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
  const warnings = play(first, standIns).map(withOwnPaths);
  const allowed = warnings.filter((warning) => !isError(warning));
  const allowWarnings = [...new Set(allowed.map(allowanceFor))];
  const test = engine.writeScenario((allowed.length > 0 ? { ...first, allowWarnings } : first) as Scenario);
  const missing = Object.keys(touched.members ?? {}).length;
  return { test, standIns, missing, allowed, errors: warnings.filter(isError) };
}
