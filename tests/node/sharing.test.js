import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { engine, open, root, scenariosIn } from "./support.js";

const read = (path) => readFileSync(join(root, path));

test("each caption of the gallery shows, unless a control is needed to bring it about", () => {
  for (const path of scenariosIn("examples")) {
    const scenario = JSON.parse(read(path));
    if (scenario.controls || !scenario.guide?.some(({ when }) => when)) continue;
    const sim = engine.createSimulation(scenario, { keyframeBudget: 0 });
    sim.seek(scenario.steps);
    const missing = scenario.guide.filter((_, at) => sim.inspect.captionSteps()[at] === null);
    sim.dispose();
    assert.deepEqual(missing, [], path);
  }
});

test("a control follows its entity to a new name", () => {
  const scenario = {
    entities: [{ name: "Mina" }],
    guide: [{ when: { source: "Mina" }, text: "Mina", select: "Mina" }],
    controls: [{ path: "Mina.speed", min: 1, max: 2 }],
  };
  const { guide, controls } = engine.rename(scenario, "Entity", "Mina", "Sora");
  assert.deepEqual(guide, [{ when: { source: "Sora" }, text: "Mina", select: "Sora" }]);
  assert.equal(controls[0].path, "Sora.speed");
});

test("a level is read with the files beside it, and goes under a scenario", () => {
  const project = read("tests/fuzz/seeds/level.ldtk");
  const content = JSON.stringify({ ...JSON.parse(project).levels[0], identifier: "Vault" });
  assert.match(engine.readLevel(project, { level: "Vault" }).problems[0].message, /another file/);
  const { value, layers } = engine.readLevel(project, {
    level: "Vault",
    cell: 50,
    files: [{ path: "Vault.ldtkl", content }],
  });
  assert.deepEqual(
    layers.filter(({ solid }) => solid),
    [{ name: "Walls", kind: "IntGrid", solid: true }],
  );
  assert.deepEqual(engine.applyLevel({ steps: 5 }, value).plan.grid, { cell: 50, rows: ["#.#", "..."] });
  assert.deepEqual(engine.layUnder({}, [project]).plan.grid.rows, ["#.#", "..."]);
});

test("a page of the first form opens, with its captions and controls", (t) => {
  const page = String(read("tests/formats/page-v1.txt"));
  const { recording, view } = engine.readShared(page);
  assert.deepEqual(
    [String(Buffer.from(recording)), view],
    ['{"recording": 1}\n', { name: "run.jsonl", step: 2 }],
  );

  const { link } = engine.readShared(page.replace(/<meta name="aggroscope-view.*/, ""));
  const sim = open(t, engine.decodeLink(link).scenario);
  sim.seek(100);
  assert.deepEqual(
    [sim.inspect.captionSteps(), sim.inspect.controlValues()],
    [
      [0, 90],
      [300, 2],
    ],
  );
});
