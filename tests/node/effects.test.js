import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { engine, open, root } from "./support.js";

test("a frame has the objects and howlings of its step, also after a seek back", (t) => {
  const sim = open(t, readFileSync(join(root, "examples/theft-in-the-house.json")));
  const places = () => sim.inspect.frame().objects.map(({ name, place }) => `${name} ${place}`);
  sim.seek(300);
  assert.deepEqual(places(), ["Purse Ground", "Pan Hand"]);
  assert.equal(sim.inspect.frame().howlings.length, 0);
  sim.seek(61);
  assert.deepEqual(places(), ["Purse Hand", "Pan Ground"]);
  assert.equal(sim.inspect.frame().howlings.length, 1);
});

test("an export of the settings reads as a scenario, and another file does not", () => {
  const exported = [{ Type: "B1AggroDataAsset", Name: "DA_Aggro", Properties: { MaxAggro: 90 } }];
  assert.deepEqual(engine.readExport(JSON.stringify(exported)).value.settings, { MaxAggro: 90 });
  assert.throws(() => engine.readExport("{}"), /Expected an export/);
});

test("a run says that it relies on a setting that the game lacks", (t) => {
  assert.deepEqual(open(t, {}).inspect.reliesOn(), []);
  assert.match(open(t, { settings: { TargetSwitchRatio: 1.2 } }).inspect.reliesOn()[0], /TargetSwitchRatio/);
});
