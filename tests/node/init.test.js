// `aggroscope init --from`, run again as a mod's stand-ins are filled.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { root } from "./support.js";

/** A new folder that holds a mod under `mod/`. */
function folderWith(t, bindings, scripts) {
  const cwd = mkdtempSync(join(tmpdir(), "aggroscope-init-"));
  t.after(() => rmSync(cwd, { recursive: true }));
  const write = (path, text) => {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  };
  write("mod/lua/lua_manifest.json", JSON.stringify({ bindings: { B2: bindings } }));
  for (const [name, text] of Object.entries(scripts)) write(`mod/lua/B2/${name}.lua`, text);
  const main = join(root, "build/npm/cli/node/main.js");
  return {
    write,
    read: (path) => readFileSync(join(cwd, path), "utf8"),
    has: (path) => existsSync(join(cwd, path)),
    run: (words) => spawnSync(process.execPath, [main, ...words.split(" ")], { cwd, encoding: "utf8" }),
  };
}

const LAYERED = `local zoi = FB2EntityManager:GetAllEntities()[1]
  zoi:Wave()
  local bio = zoi:GetComponent(inzoi.EB2ComponentType.Bio)
  if bio:GetAge() + 0 > 17 then print("adult", bio:GetJob(), zoi:Bow()) end`;

for (const [where, init, home, run] of [
  ["in the mod's folder", "init mod --from mod", "mod", "run mod/tests --mod mod --strict"],
  ["beside the mod", "init --from mod", "stand-ins", "run tests --mod mod --mod stand-ins --strict"],
]) {
  test(`a second init ${where} keeps filled stand-ins, and adds what they lead to`, (t) => {
    const folder = folderWith(t, [], { Main: LAYERED });
    const first = `${home}/sandbox/stand_ins.lua`;
    assert.equal(folder.run(init).status, 0);
    const filled = folder.read(first).replace(/(GetAge = .*return) 0/, "$1 30");
    folder.write(first, filled);
    assert.equal(folder.run(run).status, 1);

    assert.equal(folder.run(init).status, 0);
    assert.equal(folder.read(first), filled);
    const { status, stdout } = folder.run(run);
    assert.equal(status, 0, stdout);
    assert.match(stdout, /adult/);

    folder.run(init);
    assert.ok(!folder.has(`${home}/sandbox/stand_ins_3.lua`));
  });
}

test("init runs a component's script, and guesses an id where the game gives one", (t) => {
  const folder = folderWith(t, [{ type: "Component", key: "Bio", script: "B2.Spouse" }], {
    Spouse: `return { on_begin = function(self, bio)
      print("married to", FB2EntityManager:FindCharacter(bio:GetSpouseEntityId()):GetEntityId().Value)
    end }`,
  });
  assert.equal(folder.run("init mod --from mod").status, 0);
  const { status, stdout } = folder.run("run mod/tests --mod mod --strict");
  assert.equal(status, 0, stdout);
  assert.match(stdout, /married to\s+1/);
});

test("init names a file by its path in the mod", (t) => {
  const folder = folderWith(t, [], { Main: "inzoi.cli.execute('toast.show message=hi')" });
  assert.match(folder.run("init mod --from mod").stdout, /allows game-would-refuse: lua\/B2\/Main\.lua:1: /);
});
