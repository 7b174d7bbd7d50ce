// `aggroscope/managers`, as a game of one's own uses it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadEngine } from "aggroscope";
import { InputError, loadManagers, TICKS_PER_SECOND } from "aggroscope/managers";

const { AggroManager, PseudoManager, Planner, Recorder } = await loadManagers();

/** Three people, 1,750 cm apart, and a manager whose host writes down what it is told. */
function street(more = {}, options = undefined) {
  const game = {
    seconds: 0,
    told: [],
    chasing: new Set(),
    at: new Map([0, 1, 2].map((id) => [id, [1750 * id, 0]])),
  };
  game.host = {
    now: () => game.seconds,
    locate: (id) => game.at.get(id),
    startChase(...args) {
      game.chasing.add(args[0]);
      game.told.push(["chase", ...args]);
    },
    endChase: (source, why) => game.chasing.delete(source) && game.told.push(["end", source, why]) > 0,
    fireArrival: (...args) => game.told.push(["fire", ...args]),
    ...more,
  };
  game.aggro = new AggroManager(game.host, options);
  return game;
}

test("a guard chases, decays, arrives and goes home", () => {
  const home = [];
  const game = street({ setWalkBack: (...args) => home.push(args) });
  const { aggro } = game;
  assert.equal(aggro.AddAggro(1, 2, 50, "ItemStolen"), true);
  assert.equal(aggro.AddAggro(1, 9, 50, "ItemStolen"), false);
  aggro.Update();
  game.seconds = 60; // Half way from near to far, a minute costs 2 times 2.5.
  aggro.Update();
  const { Total, TargetEntityId, LastDecayGameTimeTicks, Reasons } = aggro.GetTopEntry(1);
  assert.deepEqual([Total, TargetEntityId, LastDecayGameTimeTicks], [45, 2, 60 * TICKS_PER_SECOND]);
  assert.deepEqual(Reasons[0].OriginLocation, [1750, 0, 0]);
  assert.deepEqual([...aggro.ActiveAggros().keys()], [1]);
  aggro.NotifyChaseArrived(1, 2);
  assert.equal(aggro.chaseObstacle(1), "ArrivalFired");
  aggro.ClearAggroTargetingMe(2);
  assert.deepEqual(game.told, [
    ["chase", 1, 2, 100],
    ["end", 1, "Arrived"],
    ["fire", 1, 2, "ItemStolen"],
  ]);
  assert.deepEqual([home, aggro.GetTopTarget(1), aggro.GetTopEntry(1)], [[[1, [1750, 0, 0]]], null, null]);
  aggro.dispose();
  aggro.dispose();
  assert.throws(
    () => aggro.AddAggro(1, 2, 5, "ItemStolen"),
    /AddAggro: this AggroManager has been disposed of/,
  );
});

test("settings and reasons are a scenario's, and the optional callbacks are heard", () => {
  const heard = [];
  const names =
    "applyEmotion fetchFirst setAutonomyBlocked onAdded onRefused onReduced onTopTargetChanged onArrivalDeferred";
  const listeners = names.split(" ").map((name) => [name, (...args) => heard.push([name, ...args].join())]);
  const { aggro, told } = street(
    {
      ...Object.fromEntries(listeners),
      conditionOf: (id) => ({ stunned: id === 2 }),
      choosePickup: (_, row) => row.length,
    },
    {
      settings: { MaxAggro: 40, AutoPickupInteractionBagId: "On" },
      reasons: [
        {
          Id: "밀침",
          OnTriggeredEmotionId: "화남",
          AutoPickupId: "Pan",
          OffsetDistanceOverride: 250,
          Disposition: "Neutral",
        },
        { Id: "Startled", bAutoChase: false },
      ],
    },
  );
  aggro.AddAggro(0, 1, 50.9, "밀침");
  aggro.AddAggro(0, 1, 5, "ItemStolen");
  aggro.Update();
  aggro.AddAggro(2, 1, 5, "startled");
  assert.deepEqual(heard, [
    "onAdded,0,1,밀침,50",
    "onReduced,0,1,밀침,10,Cap",
    "applyEmotion,0,화남",
    "setAutonomyBlocked,0,true",
    "onRefused,0,1,ItemStolen,Reason",
    "onTopTargetChanged,0,1",
    "fetchFirst,0,3",
    "onAdded,2,1,Startled,5",
    "onArrivalDeferred,2,1,Startled",
  ]);
  assert.deepEqual([told, aggro.HasHostileAggroTarget(0, 1)], [[["chase", 0, 1, 250]], false]);
  aggro.setSettings({ DecayPerMinute: 7 });
  assert.deepEqual([aggro.GetSetting().MaxAggro, aggro.GetSetting().DecayPerMinute], [40, 7]);
});

test("it has every function, setting and field that the simulator's aggro manager has", async () => {
  const sim = (await loadEngine()).createSimulation({ entities: [{ name: "A" }, { name: "B" }] });
  const { aggro } = street();
  for (const name of Object.keys(sim.aggro)) assert.equal(typeof aggro[name], "function", name);
  assert.deepEqual(Object.keys(aggro.GetSetting()), Object.keys(sim.aggro.GetSetting()));
  sim.aggro.AddAggro("A", "B", 5, "CallToEat");
  aggro.AddAggro(0, 1, 5, "CallToEat");
  assert.deepEqual(Object.keys(aggro.GetTopEntry(0)), Object.keys(sim.aggro.GetTopEntry("A")));
});

test("positions can be one typed array, which may be swapped", () => {
  const game = street({
    locate: undefined,
    positions: Float32Array.of(0, 0, 0, 0, 0, 1750, NaN, 0, 0),
    dimensions: 3,
  });
  const add = (target) => game.aggro.AddAggro(0, target, 50, "CallToEat");
  assert.deepEqual([1, 2, 3, -5].map(add), [true, false, false, false]);
  game.seconds = 60;
  game.aggro.Update();
  assert.equal(game.aggro.GetTopEntry(0).Total, 45);
  game.host.positions = new Float64Array(12);
  assert.equal(add(3), true);
});

test("an override replaces a function, and calls the native one", () => {
  const { aggro } = street();
  aggro.overrides.AddAggro = (source, target, value, reason) =>
    aggro.AddAggro(source, target, value * 2, reason);
  const finished = [];
  aggro.overrides.NotifyChaseFinished = (source) => finished.push(source);
  assert.equal(aggro.AddAggro(1, 2, 10, "itemstolen"), true);
  aggro.overrides.AddAggro = null;
  aggro.AddAggro(1, 2, 10, "ItemStolen");
  assert.equal(aggro.GetTopEntry(1).Total, 30);
  aggro.Update();
  aggro.RemoveAggro(1);
  assert.deepEqual(finished, [1]);
  assert.throws(() => Object.assign(aggro.overrides, { AddAgro() {} }), TypeError);
});

test("a callback's error comes out of the call once the manager has finished", () => {
  const oops = new Error("oops");
  const started = [];
  const { aggro } = street({
    startChase(source) {
      started.push(aggro.GetTopTarget(source)); // This inner call must not get the earlier error.
      throw source === 0 ? oops : new Error("second");
    },
  });
  aggro.AddAggro(0, 2, 5, "CallToEat");
  aggro.AddAggro(1, 0, 5, "CallToEat");
  assert.throws(
    () => aggro.Update(),
    (error) => error === oops,
  );
  assert.deepEqual(started, [2, 0]);
  aggro.Update();
});

test("a callback may not spoil the manager's work, and a chain of arrivals ends", () => {
  for (const [callback, meddle, message] of [
    ["startChase", (aggro) => aggro.AddAggro(1, 0, 5, "CallToEat"), /AddAggro: only fireArrival/],
    ["onAdded", (aggro) => aggro.RemoveAggro(0), /RemoveAggro: only fireArrival/],
    ["fireArrival", (aggro) => aggro.Update(), /Update: a callback/],
    ["fireArrival", (aggro) => aggro.dispose(), /dispose: a callback/],
    ["fireArrival", (aggro) => new Recorder(aggro), /a callback/],
  ]) {
    const { aggro } = street({ [callback]: () => meddle(aggro) });
    assert.throws(() => {
      aggro.AddAggro(0, 1, 50, callback === "fireArrival" ? "Threatened" : "CallToEat");
      aggro.Update();
    }, message);
    assert.equal(aggro.GetTopEntry(0).Total, 50);
  }
  let runaways = 0;
  const { aggro } = street({
    fireArrival: (a, b) => aggro.AddAggro(b, a, 1, "THREATENED"),
    onRunaway: () => runaways++,
  });
  aggro.AddAggro(0, 1, 1, "Threatened");
  assert.deepEqual([aggro.GetTopEntry(0).Total, aggro.GetTopEntry(1).Total, runaways], [9, 8, 1]);
});

test("bad input is named", () => {
  const { aggro, host } = street();
  const add = (more) => street(more).aggro.AddAggro(0, 1, 5, "CallToEat");
  for (const [call, message] of [
    [() => aggro.AddAggro("Mina", 1, 5, "CallToEat"), /AddAggro: argument 1 must be an entity's id.* "Mina"/],
    [() => aggro.AddAggro(0, 1, NaN, "CallToEat"), /argument 3 must be a finite number, but is NaN/],
    [() => aggro.GetEntries(), /argument 1 .* undefined/],
    [() => aggro.setSettings({ maxAggro: 5 }), /unknown key "maxAggro". Did you mean "MaxAggro"/],
    [() => aggro.setSettings({ NearDistance: -1 }), /NearDistance must be/],
    [() => aggro.load("save"), /must be a Uint8Array/],
    [() => new AggroManager(), /the host must be an object/],
    [() => new AggroManager({ ...host, endChase: undefined }), /endChase must be a function/],
    [() => new AggroManager(host, { reasons: [{}] }), /has no Id/],
    [() => new AggroManager(host, { setings: {} }), /Did you mean "settings"/],
    [() => add({ now: () => undefined }), /now must give/],
    [() => add({ locate: () => ({ x: 0, y: 0 }) }), /locate must give \[x, y\]/],
    [() => new Planner({ walls: [{ points: [[0, 0]] }] }), /two different points/],
    [() => new Planner({}).path([0, 0], [1, 1], ["Front"]), /no door named "Front"/],
  ]) {
    assert.throws(
      call,
      (error) => error instanceof InputError && (assert.match(error.message, message) ?? true),
    );
  }
});

test("a save goes on in another manager, the C API's loads, and a damaged one changes nothing", () => {
  const [first, second] = [street().aggro, street().aggro];
  first.AddAggro(1, 2, 50, "ItemStolen");
  const save = first.save();
  second.load(save);
  assert.throws(() => second.load(save.with(80, save[80] ^ 1)), /damaged/);
  assert.deepEqual(second.ActiveAggros(), first.ActiveAggros());
  second.load(readFileSync(new URL("../formats/aggro-v2.save.bin", import.meta.url)));
  assert.equal(second.GetTopEntry(0).Total, 42);
});

test("each subscriber gets a whole recording, which the check judges", async () => {
  const engine = await loadEngine();
  for (const [statedSettings, rules] of [
    [undefined, []],
    [{ DecayPerMinute: 4 }, ["A12"]],
  ]) {
    const game = street();
    const recorder = new Recorder(game.aggro, {
      nameOf: (id) => `Zoi ${id}`,
      statedSettings,
      plan: { radius: 20 },
    });
    const texts = [[], []];
    recorder.subscribe((lines) => texts[0].push(lines));
    game.aggro.AddAggro(1, 2, 50, "ItemStolen");
    for (; game.seconds < 90; game.seconds += 0.75) {
      if (game.seconds === 30) recorder.subscribe((lines) => texts[1].push(lines));
      game.aggro.Update();
    }
    game.aggro.dispose();
    for (const text of texts.map((pieces) => pieces.join(""))) {
      assert.match(text, /"name":"Zoi 1"/);
      assert.deepEqual(
        engine.checkRecording(text).differences.map(({ rule }) => rule),
        rules,
      );
    }
    assert.throws(() => recorder.flush(), /disposed of/);
  }
});

test("the pseudo-simulation manager runs tasks and the cheat", () => {
  const [off, ran] = [new Set(), []];
  let seconds = 0;
  const pseudo = new PseudoManager(
    {
      now: () => seconds,
      exists: (id) => id < 5,
      entitiesAt: (level) => (level === "SLOD2" ? [4, 3] : []),
      isTickEnabledRaw: (id) => !off.has(id),
      setTickEnabled: (id, enabled) => (enabled ? off.delete(id) : off.add(id)),
      runTask: (id, type) => (ran.push([seconds, id, type]) < 2 ? seconds + 3 : null),
    },
    { settings: { SLOD1Distance: 100 } },
  );
  pseudo.StaticRegisterTimelineSimulateOnlyTask({
    EntityId: 1,
    Type: "Timeline",
    TriggerTicks: 2 * TICKS_PER_SECOND,
  });
  pseudo.overrides.DisableB2TickForSLOD2Entities = () => pseudo.DisableB2TickForSLOD2Entities() * 10;
  assert.deepEqual([pseudo.DisableB2TickForSLOD2Entities(), [...off]], [20, [3, 4]]);
  for (; seconds < 10; seconds++) pseudo.Update(1 / 30);
  assert.deepEqual(
    [ran, pseudo.TaskListMap()],
    [
      [
        [2, 1, "Timeline"],
        [5, 1, "Timeline"],
      ],
      [],
    ],
  );
  assert.equal(pseudo.RestoreB2TickForDisabledEntities().OutMaxElapsedTicks, 10 * TICKS_PER_SECOND);
  assert.equal(pseudo.levelAt(111, "SLOD0"), "SLOD1");
  assert.equal(JSON.parse(pseudo.GetExportData()).DisableTickForSLOD2Active, false);
});

test("the planner takes a scenario's plan", () => {
  const planner = new Planner({
    walls: [
      {
        points: [
          [400, 100],
          [400, 400],
          [-400, 400],
          [-400, -400],
          [400, -400],
          [400, -100],
        ],
      },
    ],
    doors: [
      {
        name: "Front",
        points: [
          [400, -100],
          [400, 100],
        ],
        state: "Locked",
        allow: ["Guard*"],
      },
    ],
    giveUpSteps: 5,
  });
  const trip = [[0, 0], Float64Array.of(1000, 0)];
  assert.deepEqual(planner.path(...trip, []), {
    reachable: true,
    length: 1000,
    points: [
      [0, 0],
      [1000, 0],
    ],
  });
  assert.deepEqual([planner.canReach(...trip), planner.hasLineOfSight(...trip, ["front"])], [false, false]);
  assert.equal(Math.round(planner.walkStraight(...trip)[0]), 365);
});

test("a load that fails names its cause", async () => {
  const page = `data:text/html,${encodeURIComponent("<!doctype html><title>Not found</title>")}`;
  await assert.rejects(
    loadManagers({ wasm: page }),
    /not WebAssembly, but begins with "<!doctype html>".*missing file/,
  );
  await assert.rejects(loadManagers({ wasm: "absent.wasm" }), /from absent.wasm: ENOENT/);
  await assert.rejects(loadEngine({ wasm: page }), /cannot load its WebAssembly from data:.*not WebAssembly/);
});
