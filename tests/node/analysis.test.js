import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { InputError } from "aggroscope";
import { engine, open, root } from "./support.js";

const pathOf = (name) => join(root, "examples", `${name}.json`);
const example = (name) => readFileSync(pathOf(name), "utf8");
const command = (...words) =>
  String(execFileSync(join(root, "build/native/bin/aggroscope"), words, { cwd: root, stdio: "pipe" }));
const natively = (...words) => JSON.parse(command(...words, "--json"));

test("all four answers are those that the native command prints", (t) => {
  const brawl = open(t, example("brawl"));
  brawl.seek(237);
  assert.deepEqual(
    brawl.explain("Officer Park"),
    natively("explain", pathOf("brawl"), "--entity", "Officer Park", "--step", "237"),
  );

  const frozen = open(t, example("frozen-after-load"));
  frozen.seek(420);
  frozen.seek(0);
  assert.equal(frozen.inspect.findings()[0].count, 5);
  assert.deepEqual(frozen.inspect.findings(), natively("run", pathOf("frozen-after-load")).findings);

  const pair = ["one-shot-arrival", "user-abort"];
  assert.deepEqual(engine.compare(...pair.map(example)), natively("compare", ...pair.map(pathOf)));
  assert.deepEqual(engine.shrink(example("target-flipping")), natively("shrink", pathOf("target-flipping")));
});

test("explaining changes nothing, and what it cannot use is refused", (t) => {
  const sim = open(t, example("lua-override"));
  sim.seek(100);
  const before = [sim.inspect.hash(), sim.inspect.status()];
  for (const name of sim.inspect.names().filter(Boolean)) sim.explain(name);
  assert.deepEqual([sim.inspect.hash(), sim.inspect.status()], before);
  for (const entity of ["Nobody", 999, null]) assert.throws(() => sim.explain(entity), InputError);
  assert.throws(() => sim.explain(1, { lookAhead: -1 }), InputError);
  assert.throws(() => engine.compare("{}", "{"), /^InputError: b:1/);
  assert.throws(() => engine.shrink("{}"), /nothing to shrink for/);
});

test("what a progress listener throws stops the work and reaches the caller", () => {
  const stop = new Error("Enough");
  const onProgress = () => {
    throw stop;
  };
  const flipping = example("target-flipping");
  assert.throws(() => engine.shrink(flipping, { onProgress }), stop);
  assert.throws(() => engine.compare(flipping, flipping, { onProgress }), stop);
  assert.equal(engine.compare(flipping, flipping).partsAt, null);
});

test("the commands of docs/analysis.md run, and print what it shows", () => {
  const manual = readFileSync(join(root, "docs/analysis.md"), "utf8");
  const samples = [...manual.matchAll(/^```sh\naggroscope ([^\n]*)\n```\n(?:\n```\n(.*?)^```)?/gms)];
  assert.equal(samples.length, 4);
  for (const [, words, shown] of samples) {
    const printed = command(...words.split(" "));
    if (shown) assert.equal(printed, shown);
  }
});
