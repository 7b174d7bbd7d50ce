import assert from "node:assert/strict";
import { test } from "node:test";
import { InputError } from "aggroscope";
import { engine, open, PAIR } from "./support.js";

const refusal = (message) => (error) => {
  assert.ok(error instanceof InputError, error.stack);
  assert.match(error.message, message);
  return true;
};

const loop = {};
loop.self = loop;
const nested = JSON.parse(`${"[".repeat(500)}${"]".repeat(500)}`);

const MISTAKES = [
  [(sim) => sim.aggro.AddAggro("Mina", "Jum", 5, "Threatened"), /Did you mean "Jun"/],
  [(sim) => sim.aggro.AddAggro("Mina", "Jun"), /InAggroValue/],
  [(sim) => sim.aggro.AddAggro("Mina", "Jun", 5, "Threatened", 1), /AddAggro/],
  [(sim) => sim.aggro.AddAggro("Mina", "Jun", "lots", "Threatened"), /"lots"/],
  [(sim) => sim.aggro.AddAggro("Mina", "Jun", Number.NaN, "Threatened"), /NaN/],
  [(sim) => sim.aggro.AddAggro("Mina", undefined, 5, "Threatened"), /argument 2 is undefined/],
  [(sim) => sim.aggro.RemoveAggro(() => "Mina"), /a function/],
  [(sim) => sim.aggro.RemoveAggro(Promise.resolve("Mina")), /a Promise/],
  [(sim) => sim.aggro.RemoveAggro("Nobody*", "too", "many"), /RemoveAggro/],
  [(sim) => sim.world.Teleport("Mina", [1e10, 0]), /1000000000|1e\+?0?9/],
  [(sim) => sim.world.Spawn(loop), /circular/],
  [(sim) => sim.world.Spawn({ name: "Sora", sped: 1 }), /"speed"/],
  [(sim) => sim.world.CountEvents(nested), /64/],
  [(sim) => sim.world.Load("never"), /"never"/],
  [(sim) => sim.call("AddAgro", []), /Did you mean "AddAggro"/],
  [(sim) => sim.call("RemoveAggro", "Mina"), /list of arguments/],
  [(sim) => sim.step(-1), /count/],
  [(sim) => sim.step(1.5), /whole number/],
  [(sim) => sim.step(1e8), /100000000/],
  [(sim) => sim.seek(), /step/],
  [(sim) => sim.seek(2 ** 40), /100000000/],
  [(sim) => sim.replace("{"), /line 1, column 2/],
  [(sim) => sim.replace(undefined), /Expected a scenario/],
  [(sim) => sim.inspect.events({ types: ["AgroAdded"] }), /AggroAdded/],
  [(sim) => sim.inspect.events({ entity: "Jum" }), /"Jun"/],
  [(sim) => sim.inspect.entities({ offset: -1 }), /offset/],
  [(sim) => sim.inspect.marks({ resolution: 0 }), /resolution/],
  [(sim) => sim.inspect.exportEvents("xml"), /"csv" or "jsonl"/],
  [(sim) => sim.inspect.exportSave("never"), /"never"/],
  [() => engine.createSimulation(PAIR, { keyframeBudget: -1 }), /keyframeBudget/],
  [() => engine.readMod("lua/B2/Main.lua"), /list of files/],
  [() => engine.readMod([{ path: "lua/B2/Main.lua" }]), /content/],
  [() => engine.encodeLink(PAIR), /"scenario"/],
  [() => engine.decodeLink(engine.encodeLink({ scenario: PAIR }).slice(0, -9)), /cut short/],
];

for (const [mistake, message] of MISTAKES) {
  test(`refuses ${String(mistake).replace(/^.*?=> /, "")}`, (t) => {
    const sim = open(t, PAIR);
    sim.step(5);
    const state = () => [sim.inspect.hash(), sim.inspect.status(), sim.toScenario()];
    const before = state();
    assert.throws(() => mistake(sim), refusal(message));
    assert.deepEqual(state(), before);
    assert.equal(sim.aggro.AddAggro("Mina", "Jun", 5, "Threatened"), true);
  });
}

const ODD = [null, true, -1, 2, 2 ** 31, 1e300, 10n, "", "*", "Jun", "\ud800", "\0", [], [1, 2], [[]], {}];

/** Tells whether the action was answered. If it was not, that must be a refusal of the input. */
function isAnswered(action) {
  try {
    action();
    return true;
  } catch (error) {
    return !refusal(/\w/)(error);
  }
}

test("whatever a call is given, it answers or refuses, and it takes an entity only for an entity", (t) => {
  const sim = open(t, PAIR);
  for (const { name, params } of engine.catalog().calls) {
    const answered = ODD.filter((value) => {
      sim.replace(PAIR);
      isAnswered(() => sim.call(name, ["Mina", ...params.slice(1).fill(value)]));
      sim.replace(PAIR);
      return isAnswered(() => sim.call(name, [...params].fill(value)));
    });
    if (params.length === 0) assert.deepEqual(answered, ODD, name);
    if (params.length === 0 || !params.every(({ type }) => type.kind === "entity")) continue;
    for (const entity of ["Jun", 2]) assert.ok(answered.includes(entity), `${name} refused ${entity}`);
    for (const other of [true, 1e300, "\0"]) assert.ok(!answered.includes(other), `${name} took ${other}`);
  }
});

test("whatever a view is given, it answers or refuses, and it answers what is sound", (t) => {
  const sim = open(t, PAIR);
  const queryOf = (value) => ({ entity: value, around: value, limit: value, offset: value, text: value });
  const answers = (view) => (value) => isAnswered(() => sim.inspect[view](value));
  for (const view of Object.keys(sim.inspect)) [...ODD, ...ODD.map(queryOf)].forEach(answers(view));

  for (const view of ["entities", "graph", "pseudo", "events", "results"]) {
    assert.deepEqual(
      [2, -1, true, []].map((limit) => answers(view)({ limit })),
      [true, false, false, false],
      view,
    );
  }
  for (const view of ["details", "plot"]) {
    assert.deepEqual(["Jun", 2, true, {}].map(answers(view)), [true, true, false, false], view);
  }
});

test("a bad scenario lists all its problems with their places", () => {
  const text = '{\n  "steps": -1,\n  "calls": [{"call": "Destory"}]\n}';
  const places = (problems) => problems.map(({ path, line }) => `${line} ${path}`);
  const { value, problems } = engine.readScenario(text, "bad.json");
  assert.equal(value, null);
  assert.deepEqual(places(problems), ["2 steps", "3 calls[0].call"]);
  assert.throws(
    () => engine.createSimulation(text),
    (error) => places(error.problems).join() === places(problems).join(),
  );
});

test("a disposed simulation says so", (t) => {
  const sim = open(t, PAIR);
  sim.dispose();
  assert.throws(() => sim.step(), /disposed/);
  assert.throws(() => sim.inspect.frame(), /disposed/);
});
