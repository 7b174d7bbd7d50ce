import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open, root, scenariosIn } from "./support.js";

const STOPS = [1, 0.31, 0.77, 0, 0.52, 0.13, 0.99];

function stateOf(sim) {
  const { offset, past, rows } = sim.inspect.events({ limit: 200 });
  return [sim.inspect.hash(), sim.inspect.status().events, rows.slice(0, past - offset)];
}

function lookAtEverything({ inspect }) {
  for (const view of ["frame", "names", "data", "entities", "graph", "pseudo", "marks", "results"])
    inspect[view]();
  inspect.details(1);
  inspect.plot(1);
}

for (const path of scenariosIn("examples")) {
  test(`${path}: seeking about and looking give the hash and events of a straight run`, (t) => {
    const source = readFileSync(join(root, path));
    const straight = open(t, source, { keyframeBudget: 0 });
    const stops = STOPS.map((share) => Math.floor(share * straight.inspect.status().steps));
    const expected = new Map();
    for (const stop of stops.toSorted((a, b) => a - b)) {
      straight.seek(stop);
      expected.set(stop, stateOf(straight));
    }

    const travelling = open(t, source);
    for (const stop of stops) {
      travelling.seek(stop);
      lookAtEverything(travelling);
      assert.deepEqual(stateOf(travelling), expected.get(stop), `at step ${stop}`);
    }
  });
}
