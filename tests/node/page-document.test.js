// The page's one copy of the work: its undo history, typed JSON, and the results that are kept as expects.
import assert from "node:assert/strict";
import { test } from "node:test";
import { importPage } from "./page-support.js";
import { open } from "./support.js";

const { WorkDocument } = await importPage("session/document.ts");
const { merge } = await importPage("session/merge.ts");
const { isKept, withExpect } = await importPage("panels/api/made-call.ts");

const VIEW = { step: 0, selected: null };

function opened(scenario) {
  const document = new WorkDocument();
  document.open({ work: { scenario, unapplied: {}, baseline: null }, draftId: null }, VIEW);
  return document;
}

test("looking begins no draft, and neither does a change that is on disk", () => {
  const document = opened({ steps: 10 });
  document.lengthen(50);
  document.edit({ steps: 50, title: "Saved" }, { label: "loading", fromDisk: true });
  assert.equal(document.draftId.value, null);
  document.type("a.lua", "print(1)", undefined);
  assert.notEqual(document.draftId.value, null);
});

test("undo leaves a length that playing has made, but not one that was set", () => {
  const document = opened({ steps: 10 });
  document.edit({ steps: 20 }, { label: "the length" });
  document.edit({ steps: 20, title: "T" }, { label: "the title" });
  document.lengthen(99);
  document.travel("undo", VIEW);
  assert.deepEqual(document.scenario.value, { steps: 99 });
  document.travel("undo", VIEW);
  assert.deepEqual(document.scenario.value, { steps: 10 });
});

test("an edit that is taken back leaves its text unapplied, and the history as it was", () => {
  const document = opened({ files: { "a.lua": "1" } });
  document.edit({ files: { "a.lua": "1" }, title: "T" }, { label: "the title" });
  document.travel("undo", VIEW);
  document.type("a.lua", "2", "1");
  const before = structuredClone([document.work.value.unapplied, document.history.redo.value]);
  const takeBack = document.edit(
    { files: { "a.lua": "2" } },
    { label: "Lua", applies: document.unapplied.value },
  );
  assert.deepEqual(document.unapplied.value, {});
  takeBack();
  assert.deepEqual([document.work.value.unapplied, document.history.redo.value], before);
});

test("the work knows which files were edited in the page, through undo and redo", () => {
  const document = opened({ files: { "a.lua": "1", "b.lua": "1" } });
  document.edit({ files: { "a.lua": "2", "b.lua": "1" } }, { label: "Lua" });
  const mod = { edited: [], archive: { id: "1", name: "Mod" } };
  document.edit({ files: { "c.lua": "1" } }, { label: "opening", mod });
  document.travel("undo", VIEW);
  assert.deepEqual(document.work.value.mod, { edited: ["a.lua"] });
  document.travel("redo", VIEW);
  assert.deepEqual(document.work.value.mod, mod);
});

const call = (step, name, more) => ({ step, call: name, ...more });

test("typed JSON and later changes are both kept", () => {
  const base = { title: "A", calls: [call(0, "A"), call(5, "B"), call(9, "C")] };
  const mine = { title: "Typed", calls: [call(0, "A"), call(6, "B"), call(9, "C")] };
  const theirs = {
    title: "A",
    files: { "a.lua": "1" },
    calls: [call(0, "A", { expect: true }), call(5, "B"), call(9, "C"), call(9, "D")],
  };
  assert.deepEqual(merge(base, mine, theirs, "mine"), {
    value: { ...theirs, title: "Typed", calls: theirs.calls.with(1, call(6, "B")) },
    conflicts: [],
  });
  const [own, other] = [{ calls: [call(1, "A")] }, { calls: [call(2, "B")] }];
  assert.equal(merge({}, own, other, "mine").value.calls.length, 2);
  assert.deepEqual(merge(base, { ...base, calls: base.calls.slice(1) }, { ...base, seed: 2 }, "mine").value, {
    title: "A",
    seed: 2,
    calls: base.calls.slice(1),
  });
});

test("a conflict is named and settled for one side, and a point is never half of each", () => {
  const at = (position, more) => ({ entities: [{ name: "Mina", position }], ...more });
  const sides = [at([0, 0]), at([5, 0], { title: "T" }), at([0, 7])];
  assert.deepEqual(merge(...sides, "mine"), { value: sides[1], conflicts: ["entities[0].position"] });
  assert.deepEqual(merge(...sides, "theirs").value, at([0, 7], { title: "T" }));
  assert.deepEqual(merge(at([0, 0]), {}, at([0, 7]), "theirs"), {
    value: at([0, 7]),
    conflicts: ["entities[0]"],
  });
});

const CATALOG = { calls: [{ name: "Has", query: true }] };
const made = (name, changesBefore, joined) => ({
  step: 3,
  call: name,
  args: [],
  result: false,
  joined,
  changesBefore,
});

test("a result counts as kept only in its own place, and is kept once", () => {
  const [early, late] = [made("Has", 0, false), made("Has", 2, false)];
  const once = withExpect({ calls: [call(3, "Add"), call(3, "Remove")] }, early, CATALOG);
  assert.deepEqual([isKept(once, early, CATALOG), isKept(once, late, CATALOG)], [true, false]);
  assert.deepEqual(withExpect(once, early, CATALOG), once);
  assert.deepEqual(
    withExpect(once, late, CATALOG).calls.map((one) => one.call),
    ["Has", "Add", "Remove", "Has"],
  );
  assert.throws(() => withExpect({}, late, CATALOG), /no longer/);

  const [first, second] = [made("Add", 0, true), made("Add", 1, true)];
  const twice = withExpect({ calls: [call(3, "Add"), call(3, "Add")] }, second, CATALOG);
  assert.deepEqual([isKept(twice, first, CATALOG), isKept(twice, second, CATALOG)], [false, true]);
});

test("a result that is no safe number is kept exactly", (t) => {
  const outcomeOf = (code, expect) =>
    open(t, { calls: [{ call: "RunLua", args: [code], expect }] }).inspect.results({}).rows[0].outcome;
  for (const [code, text] of [
    ["return math.huge", "inf"],
    ["return math.maxinteger", "9223372036854775807"],
  ]) {
    assert.equal(open(t, {}).call("RunLua", [code]), text);
    assert.equal(outcomeOf(code, text), "passed");
  }
  assert.equal(outcomeOf("return math.maxinteger - 1", "9223372036854775807"), "failed");
});
