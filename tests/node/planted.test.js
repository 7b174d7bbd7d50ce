// Mistakes planted in a mod that works, and the test that `init --from` writes for each.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "./support.js";

const { draftFor, openMods } = await import(
  pathToFileURL(join(root, "build/npm/cli/node/from-mod/draft.js"))
);
const folder = join(root, "tests/lua/planted");
const mistakes = Object.values(JSON.parse(readFileSync(join(folder, "mistakes.json"), "utf8"))).flat();

function planted(files, [right, wrong]) {
  const texts = Object.entries(files).map(([path, lines]) => [path, [lines].flat().join("\n")]);
  const file = texts.find(([, text]) => text.includes(right));
  assert.ok(file, right);
  file[1] = file[1].replace(right, wrong);
  return Object.fromEntries(texts);
}

function outcomeOfDraft(engine, files) {
  const draft = draftFor(engine, files, []);
  const scenario = {
    ...JSON.parse(draft.test),
    files: { ...files, "sandbox/stand_ins.lua": draft.standIns },
  };
  const run = engine.createSimulation(scenario);
  run.seek(scenario.steps);
  const outcome = { failures: run.inspect.verdict().failures, reliesOn: run.inspect.reliesOn() };
  run.dispose();
  return outcome;
}

for (const [title, definitions, least] of [
  ["with the game's definitions", [join(folder, "definitions")], 0.95],
  ["without definitions", [], 0.7],
]) {
  test(`${title}, at least ${least * 100}% of the planted mistakes fail the test that init writes`, async (t) => {
    const [engine, files] = await openMods([join(folder, "curfew")], definitions);
    const sound = outcomeOfDraft(engine, files);
    assert.deepEqual(sound.failures, []);

    const passing = mistakes
      .map((mistake) => ({ mistake, ...outcomeOfDraft(engine, planted(files, mistake)) }))
      .filter(({ failures }) => failures.length === 0);
    t.diagnostic(`${mistakes.length - passing.length} of ${mistakes.length} fail`);
    assert.ok(mistakes.length >= 40);
    assert.ok(
      1 - passing.length / mistakes.length >= least,
      JSON.stringify(passing.map(({ mistake }) => mistake)),
    );
    for (const { mistake, reliesOn } of passing) {
      const name = mistake[1].match(/\w+(?=\(|$)/)[0];
      const isShown = reliesOn.some((line) => line.includes("unchecked") && line.includes(name));
      assert.ok(isShown, `${mistake[1]} is not shown as unchecked`);
    }
  });
}
