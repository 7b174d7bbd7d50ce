// The WebAssembly build against the native one.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { engine, open, PAIR, root, runNatively, scenariosIn } from "./support.js";

const read = (path) => readFileSync(join(root, path));

function assertPlaysAlike(sim, native) {
  sim.seek(sim.inspect.status().steps);
  const { step, passed, failed } = sim.inspect.status();
  const warnings = sim.inspect.events({ types: ["Warning"], offset: 0, limit: 1000 }).rows;
  assert.deepEqual(
    { ok: failed === 0, steps: step, hash: sim.inspect.hash(), passed },
    { ok: true, steps: native.steps, hash: native.hash, passed: native.passed },
  );
  assert.deepEqual(
    warnings.map(({ fields }) => fields.code),
    native.warnings.map(({ code }) => code),
  );
}

for (const path of [...scenariosIn("tests/conformance"), ...scenariosIn("examples")]) {
  test(`${path} has the native hash`, (t) => assertPlaysAlike(open(t, read(path)), runNatively([path])));
}

for (const mod of readdirSync(join(root, "lua/mods")).map((name) => `lua/mods/${name}`)) {
  test(`${mod} has the native hash`, (t) => {
    const contents = readdirSync(join(root, mod), { recursive: true })
      .filter((path) => statSync(join(root, mod, path)).isFile())
      .map((path) => ({ path, content: read(`${mod}/${path}`) }));
    const scenario = engine.readScenario(read(`${mod}/test.json`)).value;
    const sim = open(t, { ...scenario, files: { ...scenario.files, ...engine.readMod(contents).value } });
    assertPlaysAlike(sim, runNatively([`${mod}/test.json`, "--mod", mod]));
  });
}

test("pairs walks string keys in the native order", (t) => {
  const walk = [
    "local keys, step = {}, 0",
    "for i = 1, 300 do keys['key' .. i * 7919] = i end",
    "for _, i in pairs(keys) do",
    "  step = step + 1",
    "  sandbox.Spawn({name = 'Walker' .. step, position = {i, math.random(1000)}})",
    "end",
  ];
  const scenario = JSON.stringify({ files: { "sandbox/walk.lua": walk } });
  const sim = open(t, scenario);
  assert.equal(sim.inspect.entities().total, 300);
  assertPlaysAlike(sim, runNatively(["-"], scenario));
});

test("a save written here goes on natively as it does here", (t) => {
  const brawl = engine.readScenario(read("examples/brawl.json")).value;
  const source = open(t, { ...brawl, calls: brawl.calls.filter(({ step }) => step === 0) });
  source.step(170);
  source.world.Save("one");
  const saves = { one: engine.readSave(source.inspect.exportSave("one")).value };
  source.step(300);

  const resumed = { tables: brawl.tables, saves, steps: 300, calls: [{ call: "Load", args: ["one"] }] };
  const native = runNatively(["-"], JSON.stringify(resumed));
  assertPlaysAlike(open(t, resumed), native);
  assert.equal(native.hash, source.inspect.hash());
});

test("a link made here runs natively", (t) => {
  const sim = open(t, PAIR);
  sim.aggro.AddAggro("Mina", "Jun", 50, "AttackedByOther");
  const scenario = { ...sim.toScenario(), steps: 99 };
  sim.replace(scenario);
  assertPlaysAlike(sim, runNatively([`https://example.org/#${engine.encodeLink({ scenario })}`]));
});
