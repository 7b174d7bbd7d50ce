import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import { engine, open, PAIR, root, scenariosIn } from "./support.js";

const read = (path) => readFileSync(join(root, path), "utf8");
const { calls, properties } = engine.catalog();
const overridable = calls.filter((call) => call.overridable);

test("the API page covers all 29 functions, 12 properties and 17 override points, and its links lead somewhere", () => {
  const page = read("build/generated/api.md");
  const functions = calls.filter(({ owner, beside }) => owner !== "world" && !beside);
  assert.deepEqual([functions.length, properties.length, overridable.length], [29, 12, 17]);
  for (const { name } of calls) assert.ok(page.includes(`\n### ${name}\n`), name);
  for (const { name } of properties) assert.ok(page.includes(`| \`${name}\` |`), name);
  for (const { name } of overridable) assert.ok(page.includes(`.Override_${name}\``), name);
  for (const [, anchor] of page.matchAll(/\]\(#(\w+)\)/g)) {
    assert.equal(page.toLowerCase().split(`\n### ${anchor}\n`).length, 2, anchor);
  }
});

test("the schema takes every example and conformance scenario, and catches mistakes", () => {
  const validate = new Ajv({ strict: false }).compile(
    JSON.parse(read("build/generated/scenario.schema.json")),
  );
  for (const path of [...scenariosIn("examples"), ...scenariosIn("tests/conformance")]) {
    assert.ok(validate(JSON.parse(read(path))), `${path}: ${JSON.stringify(validate.errors)}`);
  }
  for (const mistake of [
    { entites: [] },
    { entities: [{ position: [0, 0] }] },
    { entities: [{ name: "A", level: "SLOD3" }] },
    { settings: { MaxAggro: 0 } },
    { calls: [{ call: "AddAgro" }] },
    { calls: [{ call: "AddAggro", args: ["A", "B", 5] }] },
    { calls: [{ call: "GetSetting", expcet: 1 }] },
  ]) {
    assert.equal(validate(mistake), false, JSON.stringify(mistake));
  }
});

test("all that the Lua definitions declare exists in Lua", (t) => {
  const definitions = read("build/generated/lua/calls.lua");
  const sim = open(t, PAIR);
  const functions = [...definitions.matchAll(/^function (\w+)[.:](\w+)/gm)];
  assert.equal(functions.length, calls.length + 2);
  for (const [, holder, name] of functions) {
    assert.equal(sim.world.RunLua(`return type(${holder}.${name})`), "function", name);
  }
  const enums = [...definitions.matchAll(/^(inzoi\.\w+) = \{\n([^}]+)/gm)];
  for (const name of ["EB1SimulationLevel", "EB2EntityType", "EB2EntityState", "EB1AggroDisposition"])
    assert.ok(
      enums.some(([, table]) => table === `inzoi.${name}`),
      name,
    );
  for (const [, table, members] of enums) {
    for (const [, name, value] of members.matchAll(/(\w+) = (\d+)/g)) {
      assert.equal(sim.world.RunLua(`return ${table}.${name}`), Number(value), name);
    }
  }
  for (const { name } of overridable)
    assert.ok(definitions.includes(`---@field Override_${name}? fun(`), name);
});

test("the TypeScript types accept good calls and reject bad ones", () => {
  const compiler = join(root, "node_modules/typescript/bin/tsc");
  const { status, stdout } = spawnSync(process.execPath, [
    compiler,
    "--project",
    join(root, "tests/node/types"),
  ]);
  assert.equal(status, 0, String(stdout));
});
