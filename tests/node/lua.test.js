// The guards of the Lua sandbox hold in WebAssembly too, where the stack is small and a trap is fatal.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { open, PAIR, root } from "./support.js";

const read = (name) => readFileSync(join(root, "tests/lua", name), "utf8");
const { instructions, memory, recursion } = JSON.parse(read("runaways.json"));

for (const [code, scripts] of [
  ["lua-limit", [...instructions, ...memory]],
  ["lua-error", recursion],
]) {
  for (const script of scripts) {
    test(`${code}: ${script}`, (t) => {
      const sim = open(t, PAIR);
      assert.equal(sim.world.RunLua(`local function forever() while true do end end ${script}`), null);
      assert.deepEqual(
        sim.world.GetEvents({ type: "Warning" }).map((warning) => warning.code),
        [code],
      );
      assert.equal(sim.world.RunLua("return 6 * 7"), 42);
    });
  }
}

test("what depends on the build gives the result that it has natively", (t) => {
  const scenario = read("same-in-every-build.json");
  const sim = open(t, scenario);
  assert.equal(sim.inspect.status().passed, JSON.parse(scenario).calls.length);
});

test("one engine holds a hundred live simulations with Lua", (t) => {
  const sims = Array.from({ length: 100 }, () => open(t, PAIR));
  for (const [index, sim] of sims.entries()) sim.world.RunLua(`Mine = ${index}`);
  assert.deepEqual(
    sims.map((sim) => sim.world.RunLua("return Mine")),
    [...sims.keys()],
  );
});

test("pairs and table.sort keep the order that they have natively", (t) => {
  const sim = open(t, read("string-keys.json"));
  sim.step(90);
  assert.equal(sim.inspect.status().passed, 1);
});
