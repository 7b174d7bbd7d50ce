import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { InputError } from "aggroscope";
import { engine, root } from "./support.js";

const native = join(root, "build/native/bin/aggroscope");
const samplePath = join(root, "tests/formats/recording-v1.jsonl");
const sample = readFileSync(samplePath);
const spoilt = `${sample}`.replace('"Total": 90', '"Total": 85');

test("a recording is checked, looked at and played on from", () => {
  const recording = engine.openRecording(spoilt);
  const [{ line, rule, source, step }, ...others] = recording.check().differences;
  assert.deepEqual([line, rule, source, step, others], [17, "A12", "18446744073709551557", 61, []]);
  assert.deepEqual(recording.summary().unknownKeys, { build: "0.3" });

  recording.seek(65);
  assert.equal(recording.inspect.details("Mina").entries[0].total, 85);
  assert.deepEqual(recording.factsOf("Jun"), { id: "guard/2", height: 50, unknownKeys: {} });
  assert.deepEqual(recording.factsOf("Mina").unknownKeys, { mood: "calm" });
  const marks = recording.inspect.marks().map(({ kind, step }) => `${kind} ${step}`);
  assert.ok(marks.includes("difference 61") && marks.includes("note 70"), `${marks}`);

  const sim = engine.createSimulation(recording.toScenario());
  sim.step(56);
  assert.equal(sim.aggro.GetTopEntry("Mina").Total, 75);
  recording.dispose();
  sim.dispose();
});

test("a growing recording ends as the whole one, wherever its pieces are cut and whatever was looked at meanwhile", () => {
  const whole = engine.openRecording(sample);
  const growing = engine.openRecording("", { growing: true });
  assert.equal(growing.summary(), null);
  for (let at = 0; at < sample.length; at += 53) {
    growing.append(sample.subarray(at, at + 53));
    if (growing.summary()) growing.seek(growing.summary().steps + 3);
  }
  for (const recording of [whole, growing]) recording.seek(93);
  assert.deepEqual(growing.inspect.events({ limit: 500 }), whole.inspect.events({ limit: 500 }));
  assert.deepEqual(growing.check(), whole.check());

  growing.append('oops\n{"t": 600, "note": "after"}\n');
  assert.deepEqual([growing.problems()[0].line, growing.summary().steps], [23, 100]);
  growing.append('{"recording": 1}\n');
  assert.deepEqual([growing.summary().parts, growing.summary().steps, growing.inspect.names()], [2, 0, [""]]);
});

test("files and mods can be laid under a recording, and bad input throws an InputError", () => {
  const lines = [
    '{"recording": 1}',
    '{"t": 0, "aggro": 1, "entries": [{"TargetEntityId": 2, "Total": 400}]}',
  ];
  const pieces = lines.map((line) => `${line}\n`);
  assert.equal(engine.checkRecording(pieces).ok, false);
  assert.equal(
    engine.checkRecording(pieces, {
      with: [{ settings: { MaxAggro: 9 } }, '{"settings": {"MaxAggro": 400}}'],
    }).ok,
    true,
  );
  assert.equal(
    engine.checkRecording(pieces, {
      mods: [{ "lua/lua_manifest.json": '{"bindings": {"B2": []}}', "lua/B2/Main.lua": "error('oops')" }],
    }).scriptErrors.length,
    1,
  );
  assert.deepEqual(
    engine.layUnder({ settings: { MaxAggro: 5 } }, [{ settings: { MaxAggro: 6, FarDistance: 7 } }]),
    {
      settings: { MaxAggro: 5, FarDistance: 7 },
    },
  );

  for (const bad of ["", "{}", `${sample}oops\n`, 5, null, { recording: 1 }]) {
    assert.throws(() => engine.openRecording(bad), InputError);
    assert.throws(() => engine.checkRecording(bad), InputError);
  }
  assert.throws(() => engine.openRecording(sample, { with: ["[1]"] }), InputError);
  assert.throws(() => engine.openRecording(sample).toScenario(91), InputError);
});

test("the two command lines and the API write, check and import alike", () => {
  const folder = mkdtempSync(join(tmpdir(), "aggroscope-"));
  const [example, file] = [join(root, "examples/lua-override.json"), join(folder, "run.jsonl")];
  const npm = (words, input) =>
    spawnSync("node", [join(root, "build/npm/cli/node/main.js"), ...words], { input, encoding: "utf8" });
  try {
    execFileSync(native, ["run", example, "--record", file]);
    assert.equal(engine.record(readFileSync(example)), readFileSync(file, "utf8"));
    for (const [words, input] of [
      [["check", "-", "--fit", "--json"], spoilt],
      [["import", samplePath, "--step", "30"]],
    ]) {
      const { status, stdout } = spawnSync(native, words, { input, encoding: "utf8" });
      const other = npm(words, input);
      assert.deepEqual([other.status, other.stdout], [status, stdout]);
      assert.match(stdout, /Mina/);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
});

test("check names the keys that it does not know, since one may be a typo", () => {
  const input = `{"recording": 1, "setings": {}}\n${'{"t": 0, "entity": 1, "pos": [5, 0]}\n'.repeat(2)}`;
  const report = spawnSync(native, ["check", "-"], { input, encoding: "utf8" }).stdout;
  assert.match(report, /these keys: "setings" in the header, "pos" at line 2\.\n/);
});

test("every example, at its full size, passes the check of its own recording", () => {
  const folder = mkdtempSync(join(tmpdir(), "aggroscope-"));
  const file = join(folder, "run.jsonl");
  try {
    for (const name of readdirSync(join(root, "examples")).filter((entry) => entry.endsWith(".json"))) {
      execFileSync(native, ["run", join(root, "examples", name), "--record", file]);
      const { status, stdout } = spawnSync(native, ["check", file], { encoding: "utf8" });
      // An example without any aggro gives the check nothing to compare, and that is no pass.
      const hasAggro = readFileSync(file, "utf8").includes("TargetEntityId");
      assert.equal(status, hasAggro ? 0 : 1, `${name}: ${stdout}`);
      assert.match(stdout, /no differences/);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
});
