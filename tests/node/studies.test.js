import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { engine, open, PAIR, root } from "./support.js";

const NATIVE = [join(root, "build/native/bin/aggroscope")];
const NPM = [process.execPath, join(root, "build/npm/cli/node/main.js")];
const GUARD = join(root, "examples/tuning-a-guard.json");
const SWEEP = ["sweep", GUARD, "--steps", "300", "--seeds", "5", "--vary", "DecayPerMinute=1,20"];
const FILES = ["--csv", "a.csv", "--html", "a.html", "--junit", "a.xml"];

/** A folder that lasts for the test, and a way to run either command line in it. */
function workplace(t) {
  const cwd = mkdtempSync(join(tmpdir(), "aggroscope-study-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  const write = (name, content) =>
    writeFileSync(join(cwd, name), typeof content === "string" ? content : JSON.stringify(content));
  const run = ([program, ...first], ...words) =>
    spawnSync(program, [...first, ...words], { cwd, encoding: "utf8" });
  const outputs = (command, ...words) => {
    const { status, stdout } = run(command, ...words, ...FILES);
    return { status, stdout, csv: read("a.csv"), html: read("a.html"), junit: read("a.xml") };
  };
  return { cwd, read, write, run, outputs };
}

const linesOf = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

test("a sweep gives the same bytes with any number of jobs, from both command lines and from the API", (t) => {
  const { outputs } = workplace(t);
  const alone = outputs(NATIVE, ...SWEEP, "--json", "--jobs", "1");
  assert.deepEqual(outputs(NATIVE, ...SWEEP, "--json", "--jobs", "3"), alone);
  assert.deepEqual(outputs(NPM, ...SWEEP, "--json", "--jobs", "2"), alone);

  const scenario = { ...JSON.parse(readFileSync(GUARD, "utf8")), steps: 300 };
  const sweep = engine.sweep(scenario, { seeds: 5, vary: { DecayPerMinute: [1, 20] } });
  assert.deepEqual(sweep.rows, linesOf(alone.stdout));
  assert.equal(engine.exportSweep({ rows: sweep.rows.toReversed() }, "csv"), alone.csv);
  const { seed, set, hash, measures } = sweep.rows[7];
  const measured = engine.measure({ ...scenario, seed, set });
  assert.deepEqual([measured.hash, measured.measures], [hash, measures]);
  assert.equal(engine.measure(measured.drawn).hash, hash);
});

test("shards that ran as separate processes merge into what one machine gives", (t) => {
  const { run, write, read, outputs } = workplace(t);
  [NATIVE, NPM, NATIVE].forEach((command, i) => {
    write(`${i + 1}.jsonl`, run(command, ...SWEEP, "--shard", `${i + 1}/3`, "--json").stdout);
  });
  for (const json of [[], ["--json"]]) {
    assert.deepEqual(
      outputs(NATIVE, "sweep", "--merge", "3.jsonl", "1.jsonl", "2.jsonl", ...json),
      outputs(NATIVE, ...SWEEP, ...json),
    );
  }

  write("other.jsonl", run(NATIVE, ...SWEEP, "--set", "MaxAggro=9", "--shard", "2/3", "--json").stdout);
  write("cut.jsonl", read("2.jsonl").slice(0, -9));
  for (const [files, complaint] of [
    [["1.jsonl", "3.jsonl"], /Shard 2 is missing/],
    [["2.jsonl", "3.jsonl"], /Shard 1 is missing/],
    [["1.jsonl", "other.jsonl", "3.jsonl"], /other.jsonl:1: .*another study/],
    [["1.jsonl", "cut.jsonl", "3.jsonl"], /cut.jsonl:3: Expected a whole line/],
    [["1.jsonl", "1.jsonl"], /there twice/],
  ]) {
    const { status, stderr } = run(NATIVE, "sweep", "--merge", ...files);
    assert.equal(status, 2);
    assert.match(stderr, complaint);
  }
});

test("the commands of the shipped workflow make a report", (t) => {
  const { cwd, read } = workplace(t);
  const workflow = readFileSync(join(root, "cli/node/starter/study.yml"), "utf8");
  const [shard, merge] = [...workflow.matchAll(/run: >-\n((?: {10}.*\n)+)/g)].map(([, lines]) =>
    lines.replaceAll("\n", " ").replace("npx --no -- aggroscope", '"$0"').replace("--seeds 100", "--seeds 2"),
  );
  const bash = (command) => spawnSync("bash", ["-ec", command, ...NATIVE], { cwd }).status;
  copyFileSync(GUARD, join(cwd, "study.json"));
  for (const number of [1, 2, 3, 4]) {
    assert.equal(
      bash(shard.replace(/\$\{\{ (\S+) \}\}/g, (_, name) => (name === "matrix.shard" ? number : 4))),
      0,
    );
    mkdirSync(join(cwd, `shards/shard-${number}`), { recursive: true });
    renameSync(join(cwd, `shard-${number}.jsonl`), join(cwd, `shards/shard-${number}/shard-${number}.jsonl`));
  }
  bash(merge);
  assert.equal(read("report/runs.csv").split("\r\n").length, 1 + 12 + 1);
});

const [STUCK] = JSON.parse(readFileSync(join(root, "tests/cli/stuck/a.json"), "utf8")).calls[0].args;
const HANGS_AT_2 = {
  calls: [{ call: "RunLua", args: [`if FB2AggroManager:GetSetting().MaxAggro == 2 then ${STUCK} end`] }],
};
const THREE_RUNS = ["sweep", "hangs.json", "--seeds", "1", "--vary", "MaxAggro=1..3", "--jobs", "1"];

test("a run that hangs loses no other", (t) => {
  const { run, write } = workplace(t);
  write("hangs.json", HANGS_AT_2);
  for (const command of [NATIVE, NPM]) {
    const { status, stdout } = run(command, ...THREE_RUNS, "--timeout", "4", "--json");
    assert.equal(status, 1);
    assert.deepEqual(
      linesOf(stdout).map(({ error }) => error.slice(0, 12)),
      ["", "Time ran out", ""],
    );
  }
});

test("a sweep that is killed keeps its finished rows", async (t) => {
  const { cwd, read, write } = workplace(t);
  write("hangs.json", HANGS_AT_2);
  const child = spawn(NATIVE[0], [...THREE_RUNS, "--csv", "a.csv"], { cwd });
  t.after(() => child.kill());
  while (child.exitCode === null && !(existsSync(join(cwd, "a.csv")) && read("a.csv").includes("\n1,1,")))
    await sleep(20);
  assert.ok(child.kill());
  await once(child, "exit");
  assert.equal(read("a.csv").split("\r\n").length, 3);
});

test("a hunt prints a scenario that fails by itself, alike from both command lines and the API", (t) => {
  const { run, write } = workplace(t);
  const bug = join(root, "tests/study/bugs/typo-on-abort.json");
  const [native, npm] = [NATIVE, NPM].map((command) => run(command, "hunt", bug, "--keep", "lua-error"));
  assert.deepEqual([native.status, npm.status, npm.stdout], [1, 1, native.stdout]);
  assert.deepEqual(
    engine.hunt(readFileSync(bug), { keep: "lua-error" }).catches.map(({ scenario }) => scenario),
    linesOf(native.stdout),
  );
  write("small.json", native.stdout);
  assert.match(run(NATIVE, "run", "small.json").stdout, /^FAIL.*RemoveAllAggro/s);
});

test("a hunt finds the bug that each mod's own test misses, and hands it back small", () => {
  // What each hunt must find, and the disturbance that it takes.
  const bugs = {
    "cheat-in-save": ["frozen-after-load", "DisableB2TickForSLOD2Entities"],
    "destroyed-mid-override": ["lua-error", "Destroy"],
    "door-locked": ["lua-error", "SetDoor"],
    "early-return": ["stuck-chase-flag", "SetSimulationLevel"],
    "lost-on-load": ["lua-error", "Load"],
    "paid-twice": ["one theft pays once", "Load"],
    "possessed-in-deferral": ["lua-error", "SetPossessed"],
    "second-target": ["lua-error", "AddAggro"],
    "stale-entity": ["lua-error", "Destroy"],
    "typo-on-abort": ["lua-error", "WalkTo"],
  };
  for (const file of readdirSync(join(root, "tests/study/bugs"))) {
    const [keep, disturbance] = bugs[file.replace(".json", "")];
    const scenario = readFileSync(join(root, "tests/study/bugs", file));
    assert.equal(engine.measure(scenario).ok, true, file);
    const { catches } = engine.hunt(scenario, { keep, seeds: 10, budget: 600 });
    assert.equal(catches.length, 1, file);
    assert.equal(engine.measure(catches[0].scenario).ok, false, file);
    assert.ok(catches[0].scenario.calls.length <= 5, file);
    assert.match(catches[0].disturbances.join(), new RegExp(disturbance), file);
  }
});

test("a hunt reports nothing on the starter mods", (t) => {
  const { run } = workplace(t);
  for (const name of readdirSync(join(root, "lua/mods"))) {
    const mod = join(root, "lua/mods", name);
    const words = ["hunt", join(mod, "test.json"), "--mod", mod, "--seeds", "1", "--budget", "600"];
    const { status, stderr } = run(NATIVE, ...words);
    assert.match(stderr, /^Found nothing in 400 runs with 1 seed/m, name);
    assert.equal(status, 0);
  }
});

test("the API gives the verdict of run, ranks by goals, and holds a day against the full one", (t) => {
  const never = { call: "CountEvents", args: [{ reason: "ItemStoln" }], expect: 0 };
  const checks = [{ name: "busy", always: { measure: "chases", min: 1 } }];
  const scenario = { entities: [{ name: "Mina", level: "SLOD2" }], steps: 60, calls: [never], checks };
  const { ok, verdict } = engine.measure(scenario);
  assert.deepEqual([ok, ...verdict.failures.map(({ kind }) => kind)], [false, "expect", "check"]);
  const { inspect } = open(t, scenario);
  assert.deepEqual(inspect.verdict().failures, verdict.failures.slice(0, 1));
  assert.deepEqual([inspect.status().failed, inspect.results().rows[0].outcome], [1, "failed"]);

  const sweep = engine.sweep(scenario, { seeds: 2, goals: ["max(chases)=..0"] });
  assert.equal(sweep.summary.goals.outcome, "held");
  assert.equal(engine.summarizeSweep({ ...sweep, goals: ["mean(chases)=1.."] }).goals.outcome, "failed");
  assert.deepEqual(engine.compareAgainstFull(scenario).ticks, { full: 60, cheap: 1 });
});

test("the API sees into Lua", (t) => {
  const file = "lua/B2/Main.lua";
  const scenario = {
    ...PAIR,
    steps: 2,
    files: {
      [file]: [
        "Ticks = 0",
        "return { on_tick = function(self, dt)",
        "  Ticks = Ticks + 1 print({ Ticks })",
        "end }",
      ],
    },
  };
  assert.deepEqual(engine.traceLua(scenario).prints[1], { step: 2, file, line: 3, text: "{2}" });
  const { steps, visits } = engine.lineHistory(scenario, { file, line: 3, step: 2 });
  assert.deepEqual(
    [steps, visits[0].stack[0].locals.map(({ name }) => name)],
    [
      [1, 2],
      ["self", "dt"],
    ],
  );
  assert.deepEqual(
    engine.watchOverRun(scenario, "Ticks * 10").map(({ number }) => number),
    [0, 10, 20],
  );
  assert.equal(open(t, scenario).watch("{ Ticks }").text, "[0]");
});

test("the game's definitions reach every way of playing a mod", (t) => {
  const files = {
    "lua/B2/Main.lua": "local kind = 'Blizzard' inzoi.getB2Manager('FB2' .. kind .. 'Manager')",
  };
  const definitions = "---@class FB2WeatherManager\n---@field Rain fun()";
  const scenario = { ...PAIR, steps: 2, files };
  const ways = {
    measure: () => engine.measure(scenario),
    sweep: () => engine.sweep(scenario, { seeds: 2 }),
    hunt: () => engine.hunt(scenario, { seeds: 1 }),
    shrink: () => engine.shrink(scenario),
  };
  for (const [name, play] of Object.entries(ways))
    assert.doesNotMatch(JSON.stringify(play()), /has no class/, name);
  engine.useDefinitions([{ path: "weather.lua", content: definitions }]);
  t.after(() => engine.useDefinitions([]));
  for (const [name, play] of Object.entries(ways)) assert.match(JSON.stringify(play()), /has no class/, name);

  const { cwd, write, run } = workplace(t);
  mkdirSync(join(cwd, "defs"));
  write("defs/weather.lua", definitions);
  write("t.json", scenario);
  for (const command of [NATIVE, NPM]) {
    assert.equal(run(command, "sweep", "t.json", "--seeds", "4", "--jobs", "2").status, 0);
    assert.equal(run(command, "sweep", "t.json", "--seeds", "4", "--jobs", "2", "--defs", "defs").status, 1);
  }
});
