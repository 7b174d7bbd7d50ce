import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { engine, root } from "./support.js";

const MOD = join(root, "lua/mods/long-memory");

test("a spec gives the same lines on both command lines", () => {
  const linesOf = (program, ...first) =>
    spawnSync(program, [...first, "run", "tests", "--mod", ".", "--strict", "--json"], {
      cwd: MOD,
      encoding: "utf8",
    }).stdout;
  const lines = linesOf(process.execPath, join(root, "build/npm/cli/node/main.js"));
  assert.equal(lines.match(/"ok":true/g).length, 4);
  assert.equal(lines, linesOf(join(root, "build/native/bin/aggroscope")));
});

test("the engine runs a mod's tests, and gives a failing one as a scenario that fails alike", () => {
  const contents = readdirSync(MOD, { recursive: true })
    .filter((path) => /\.(lua|json)$/.test(path))
    .map((path) => ({ path, content: readFileSync(join(MOD, path)) }));
  const files = { ...engine.readMod(contents).value, "lua/B1/Memory/Store.lua": "return {}" };
  const results = engine.runTests({ files });
  assert.deepEqual(
    results.map(({ status }) => status),
    ["passed", "failed", "failed", "passed"],
  );
  const [, { name, step, line }] = results;
  assert.deepEqual([name, step, line], ["a grudge outlives a load", 31, 31]);
  const { failures } = engine.measure(engine.testScenario({ files }, results[1])).verdict;
  assert.deepEqual([failures[0].name, failures[0].step], ["test-failed", 31]);
});
