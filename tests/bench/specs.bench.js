// Specs on both command lines, beside busted.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const TESTS = 500;
const path = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
const many = (make) => Array.from({ length: TESTS }, (_, index) => make(index)).join("\n");

const SMALL = `describe("a chase", function()
  before_each(function() sandbox.start({ entities = { { name = "Mina" }, { name = "Jun", position = { 200, 0 } } } }) end)
${many(
  (index) => `  it("arrives ${index}", function()
    inzoi.getB2Manager("FB2AggroManager"):AddAggro(sandbox.entity("Mina"), sandbox.entity("Jun"), 50, "AttackedByOther")
    sandbox.step(30)
    assert.are.equal(1, sandbox.CountEvents({ type = "ArrivalFired" }))
  end)`,
)}
end)`;

/** The best of three runs, each of which must pass every test. */
function secondsOf([program, ...words], cwd, summary) {
  let best = Infinity;
  for (let round = 0; round < 3; round++) {
    const began = performance.now();
    const { stdout, stderr, error } = spawnSync(program, words, { cwd, encoding: "utf8" });
    best = Math.min(best, (performance.now() - began) / 1000);
    if (!stdout?.includes(summary)) throw error ?? new Error(stderr || stdout.slice(-500));
  }
  return best;
}

function specs() {
  const folder = mkdtempSync(join(tmpdir(), "aggroscope-specs-"));
  try {
    cpSync(path("lua/mods/pacifist/lua"), join(folder, "lua"), { recursive: true });
    writeFileSync(join(folder, "small_spec.lua"), SMALL);
    writeFileSync(
      join(folder, "empty_spec.lua"),
      many((index) => `it("is empty ${index}", function() end)`),
    );
    const ours = (command) =>
      secondsOf([...command, "run", "small_spec.lua", "--mod", ".", "--strict"], folder, `${TESTS} passed`);
    const native = ours([path("build/native/bin/aggroscope")]);
    const node = ours([process.execPath, path("build/npm/cli/node/main.js")]);
    const results = [
      { what: "natively", value: native, unit: "s", atMost: 2 },
      { what: "in Node", value: node, unit: "s", atMost: 4 },
    ];
    if (spawnSync("busted", ["--version"]).error) return results;
    const busted = secondsOf(["busted", "empty_spec.lua"], folder, `${TESTS} successes`);
    return [
      ...results,
      { what: "natively, against busted's 500 empty tests", value: native / busted, unit: "x" },
      { what: "in Node, against the same", value: node / busted, unit: "x" },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const rows = { "specs: 500 small tests of a starter mod, with coverage": specs };
