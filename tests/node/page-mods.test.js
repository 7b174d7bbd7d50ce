// A mod comes back from the page whole, and nothing that was edited there is replaced unasked.
import assert from "node:assert/strict";
import { test } from "node:test";
import { strFromU8, strToU8, zipSync } from "fflate";
import { importPage } from "./page-support.js";
import { engine } from "./support.js";

const { entriesOf, unpack } = await importPage("files/mod-archive.ts");
const { conflictsOf, withArrival } = await importPage("files/mod-edits.ts");

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));

for (const lua of ["Mod/workspace/lua/", "Mod/lua/", "lua/", "Mod/"]) {
  test(`a mod with its Lua in ${lua} comes back whole, with its edits in their places`, () => {
    const home = lua.startsWith("Mod/") ? "Mod/" : "";
    const texts = {
      [`${home}mod_manifest.json`]: "{}",
      [`${home}Content/Aggro_patch.json`]: "[]\r\n",
      [`${lua}lua_manifest.json`]: '{"bindings": {"B2": []}}',
      [`${lua}B1/Main.lua`]: "-- client",
      [`${lua}B2/Main.lua`]: "print(1)\r\nprint(2)\r\n",
      [`${lua}B2/Old.lua`]: "return 1",
    };
    const content = zipSync(mapValues(texts, strToU8));
    const { value: files } = engine.readMod([{ path: "mod.zip", content }]);
    const archive = { ...unpack(content, 1000), files };
    const textsOf = (edited) => mapValues(entriesOf(edited, archive), strFromU8);
    assert.deepEqual(textsOf(files), texts);

    const { "lua/B2/Old.lua": _, ...rest } = files;
    const { [`${lua}B2/Old.lua`]: __, ...others } = texts;
    const edits = { "lua/B2/Main.lua": "print(3)\n", "lua/B2/Sub/New.lua": "new", "sandbox/a.lua": "test" };
    assert.deepEqual(textsOf({ ...rest, ...edits }), {
      ...others,
      [`${lua}B2/Main.lua`]: "print(3)\r\n",
      [`${lua}B2/Sub/New.lua`]: "new",
      [`${home}sandbox/a.lua`]: "test",
    });
  });
}

test("what does not fit is named, and a mod that was begun in the page gets a manifest", () => {
  const zip = zipSync({ "a.txt": strToU8("a"), "big.pak": new Uint8Array(2000) });
  assert.deepEqual(unpack(zip, 1000).leftOut, ["big.pak"]);
  assert.deepEqual(Object.keys(entriesOf({ "lua/B2/Main.lua": "" })), [
    "lua/lua_manifest.json",
    "lua/B2/Main.lua",
  ]);
});

const WORK = {
  scenario: { files: { plain: "old", applied: "mine", typed: "old", same: "new", gone: "old" } },
  unapplied: { "": { text: "{}" }, typed: { text: "mine" }, fresh: { text: "mine" } },
  mod: { edited: ["applied", "same"] },
};
const files = { plain: "new", applied: "new", typed: "new", same: "new" };
const WHOLE = { files, replaces: () => true };

test("only text that exists nowhere else conflicts with files that arrive", () => {
  assert.deepEqual(conflictsOf(WORK, WHOLE), ["applied", "typed", "fresh"]);
  assert.deepEqual(conflictsOf(WORK, { files: { plain: "new" }, replaces: (path) => path === "plain" }), []);
});

test("either answer takes the other files, and unapplied text never hides one that was chosen", () => {
  assert.deepEqual(withArrival(WORK, WHOLE, []), { files, edited: [], discards: ["typed", "fresh"] });
  assert.deepEqual(withArrival(WORK, WHOLE, conflictsOf(WORK, WHOLE)), {
    files: { ...files, applied: "mine" },
    edited: ["applied"],
    discards: [],
  });
});
