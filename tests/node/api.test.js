import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  ACTIONS,
  createSimulation,
  DISPOSITIONS,
  EdgeFlag,
  EntityFlag,
  LEVELS,
  loadEngine,
} from "aggroscope";
import { engine, open, PAIR, root } from "./support.js";

test("a scenario may be an object, text, or bytes as PowerShell saves them", (t) => {
  const text = JSON.stringify({ entities: [{ name: "민아" }] });
  for (const source of [JSON.parse(text), text, Buffer.from(`\uFEFF${text}`, "utf16le")]) {
    assert.equal(open(t, source).world.GetEntity("민아").id, 1);
  }
});

test("the module may be given compiled, as bytes, or by its address", async () => {
  const path = join(root, "build/wasm/aggroscope.wasm");
  const bytes = readFileSync(path);
  for (const wasm of [await WebAssembly.compile(bytes), bytes, path, pathToFileURL(path), undefined]) {
    const sim = await createSimulation(PAIR, { wasm });
    assert.equal(sim.world.GetEntity(2).name, "Jun");
    sim.dispose();
  }
  await assert.rejects(
    loadEngine({ wasm: bytes.subarray(0, 999) }),
    ({ message, cause }) =>
      /cannot load its WebAssembly/.test(message) && cause instanceof WebAssembly.CompileError,
  );
});

test("a host may make the instance itself", async (t) => {
  const module = await WebAssembly.compile(readFileSync(join(root, "build/wasm/aggroscope.wasm")));
  const instantiate = t.mock.fn((imports) => WebAssembly.instantiate(module, imports));
  const sim = await createSimulation(PAIR, { instantiate });
  assert.equal(sim.world.GetEntity(2).name, "Jun");
  assert.equal(instantiate.mock.callCount(), 1);
  sim.dispose();
});

test("the calls made live replay to the same state, and simulations share nothing", (t) => {
  const [sim, bystander] = [open(t, PAIR), open(t, PAIR)];
  const untouched = bystander.inspect.hash();
  sim.step(7);
  sim.world.Spawn({ name: "Guest", count: 3, spread: 200, wander: 300 });
  sim.aggro.AddAggro("Guest*", "Jun", 40.9, "ItemStolen");
  sim.step(50);
  sim.world.WalkTo(1, new Float64Array([0.1, -333.3]));
  sim.world.SetChase("Jun", "Mina", undefined);
  sim.step(50);

  const replay = open(t, engine.writeScenario(sim.toScenario()));
  replay.seek(sim.currentStep);
  assert.equal(replay.inspect.hash(), sim.world.GetStateHash());
  assert.equal(bystander.inspect.hash(), untouched);
});

test("a frame agrees with the calls, and its buffer can be transferred", (t) => {
  const sim = open(t, {
    simulation: { Focus: "Mina" },
    entities: [
      { name: "Gone" },
      ...PAIR.entities,
      { name: "Far", position: [0, 9000], facing: 90, possessed: true },
      { name: "Parked", state: "TimelineSimulateOnly" },
    ],
  });
  const { namesVersion } = sim.inspect.frame();
  sim.world.Destroy("Gone");
  sim.aggro.AddAggro("Mina", "Jun", 50, "CallToEat");
  sim.aggro.AddAggro("Jun", "Mina", 8, "Threatened");
  sim.pseudoSimulation.DisableB2TickForSLOD2Entities();
  sim.step(3);

  const original = sim.inspect.frame();
  const frame = structuredClone(original, { transfer: [original.buffer] });
  const { entities, edges, arrivals } = frame;
  assert.deepEqual([...entities.id], [2, 3, 4, 5]);
  entities.id.forEach((id, row) => {
    const { name, position, facing, action, level } = sim.world.GetEntity(id);
    assert.deepEqual(
      [sim.inspect.names()[id], [entities.x[row], entities.y[row]], entities.facing[row]],
      [name, position, facing],
    );
    assert.deepEqual([ACTIONS[entities.action[row]], LEVELS[entities.level[row]]], [action, level]);
  });
  const { AutonomyBlocked, Possessed, TickOff, Tracked, Parked } = EntityFlag;
  assert.deepEqual([...entities.flags], [AutonomyBlocked, 0, Possessed | TickOff | Tracked, Parked]);

  const { Top, Mutual, Chasing, ArrivalFired } = EdgeFlag;
  assert.deepEqual([...edges.source, ...edges.target, ...edges.total], [0, 1, 1, 0, 50, 8]);
  assert.deepEqual([...edges.flags], [Top | Mutual | Chasing, Top | Mutual | ArrivalFired]);
  assert.equal(DISPOSITIONS[edges.disposition[0]], "Friendly");
  assert.deepEqual([...arrivals.source, ...arrivals.target, ...arrivals.age], [1, 0, 3]);
  assert.deepEqual(frame.focus, { id: 2, position: [30, 0], rings: [3000, 8000] });

  assert.equal(frame.namesVersion, namesVersion);
  sim.world.Spawn({ name: "New" });
  assert.notEqual(sim.inspect.frame().namesVersion, namesVersion);
});

test("the frame's codes are those of the core", () => {
  const { types } = engine.catalog();
  const names = (type) => types[type].values.toSorted((a, b) => a.value - b.value).map(({ name }) => name);
  assert.deepEqual(
    [ACTIONS, LEVELS, DISPOSITIONS],
    [names("Action"), names("EB1SimulationLevel"), names("EB1AggroDisposition")],
  );
});

test("a seek in slices always gets on, even with no time", (t) => {
  const sim = open(t, PAIR);
  assert.equal(sim.seekFor(3, 0), false);
  assert.equal(sim.currentStep, 1);
  assert.equal(sim.seekFor(5000, Number.POSITIVE_INFINITY), true);
  assert.equal(sim.currentStep, 5000);
});

test("a selection may name an entity that is yet to be spawned", (t) => {
  const sim = open(t, { calls: [{ step: 9, call: "Spawn", args: [{ name: "Late" }] }] });
  assert.equal(sim.inspect.details("Late"), null);
  sim.seek(9);
  sim.seek(0);
  assert.equal(sim.inspect.details("Late"), null);
  assert.equal(sim.inspect.events({ entity: "Late" }).rows[0].sentence, "Late is spawned.");
});

test("without Lua, a mod's overrides are not loaded", (t) => {
  const files = { "lua/B2/Main.lua": "FB2AggroManager.Override_AddAggro = function() return false end" };
  const adds = (lua) => open(t, { ...PAIR, files }, { lua }).aggro.AddAggro(1, 2, 5, "Threatened");
  assert.deepEqual([adds(true), adds(false)], [false, true]);
});

test("memory is steady over long play and many simulations", async (t) => {
  const instantiate = t.mock.method(WebAssembly, "instantiate");
  const own = await loadEngine();
  const { exports } = await instantiate.mock.calls[0].result;
  const memory = Object.values(exports).find((item) => item instanceof WebAssembly.Memory);
  const crowd = {
    entities: [{ name: "P", count: 200, spread: 900, wander: 300 }],
    files: { "sandbox/busy.lua": "sandbox.on('Spawned', print)" },
  };

  const sizes = [];
  for (let round = 0; round < 4; round++) {
    const sim = own.createSimulation(crowd, { keyframeBudget: 8 << 20 });
    for (let minute = 0; minute < 1 + 3 * round; minute++) {
      sim.step(1800);
      sim.inspect.frame();
      sim.inspect.events({ text: "spawned" });
    }
    sizes.push(memory.buffer.byteLength);
    sim.dispose();
  }
  assert.equal(sizes[3], sizes[1]);
});
