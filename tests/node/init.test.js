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
    run: (words, within = "") =>
      spawnSync(process.execPath, [main, ...words.split(" ")], { cwd: join(cwd, within), encoding: "utf8" }),
  };
}

const LAYERED = `local zoi = FB2EntityManager:GetAllEntities(inzoi.EB2EntityType.Character)[1]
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
  const folder = folderWith(t, [], { Main: "inzoi.cli.execute('movement.go_home')" });
  assert.match(folder.run("init mod --from mod").stdout, /allows game-would-refuse: lua\/B2\/Main\.lua:1: /);
});

test("init stands in for no name that the game lacks, and says that its test fails", (t) => {
  const folder = folderWith(t, [], {
    Main: `inzoi.cli.execute("movement.go_hoem")
      inzoi.cli.exec("weather.list")
      inzoi.getB2Manager("FB2WeahterManager"):GetWeather()
      print(inzoi.EB1GenderType.Mael)`,
  });
  const { status, stdout } = folder.run("init mod --from mod");
  assert.equal(status, 1);
  assert.equal(stdout.match(/fails with no-such-name/g).length, 4, stdout);
  assert.doesNotMatch(
    folder.read("mod/sandbox/stand_ins.lua") + folder.read("mod/tests/runs.json"),
    /hoem|exec|Weahter|Mael/,
  );
});

test("the test that init writes for a patch passes, and a second init says only what fails", (t) => {
  const folder = folderWith(t, [], { Main: "print('hello')" });
  const entry = { Method: "Append", Query: "Montage", Enabled: true, Value: { ID: "Wave" } };
  folder.write("mod/Content/JsonPatch/Montage_patch.json", JSON.stringify({ PatchList: [entry] }));
  assert.equal(folder.run("init mod --from mod").status, 0);
  assert.equal(folder.run("run mod/tests --mod mod --strict").status, 0);

  folder.write("mod/lua/B2/Main.lua", "local function never() inzoi.cli.execute('movement.go_home') end");
  const { status, stdout } = folder.run("init mod --from mod");
  assert.equal(status, 1);
  assert.match(stdout, /Add "game-would-refuse:movement.go_home is a cheat" to its allowWarnings/);
  assert.doesNotMatch(stdout, /Montage/);
});

test("plain init in a ModKit project tests its mod, with the types of the definitions that it names", (t) => {
  const folder = folderWith(t, [], {});
  folder.write("kit/workspace/lua/lua_manifest.json", "{}");
  folder.write(
    "kit/workspace/lua/B2/Main.lua",
    `local weather = inzoi.getB2Manager("FB2WeatherManager")
    print(weather:GetTemperature(), inzoi.EB1GrowthStep.Adult)`,
  );
  const library = [join(root, "tests/lua/planted/definitions")];
  folder.write("kit/workspace/lua/.luarc.json", JSON.stringify({ "workspace.library": library }));
  const { status, stdout } = folder.run("init kit");
  assert.equal(status, 0, stdout);
  assert.ok(!folder.has("kit/lua"));
  assert.match(folder.read("kit/sandbox/stand_ins.lua"), /Adult = 64[\s\S]*GetTemperature = .*return 0 end/);
  assert.equal(folder.run("init kit --starter taunt").status, 2);
});

test("init writes a workflow only where npm ci would install the package", (t) => {
  const folder = folderWith(t, [], {});
  assert.match(folder.run("init new").stdout, /npm install -D/);
  assert.ok(!folder.has("new/.github"));
  folder.write("new/package-lock.json", JSON.stringify({ packages: { "node_modules/aggroscope": {} } }));
  folder.run("init new");
  assert.ok(folder.has("new/.github/workflows/aggroscope.yml"));
});

test("with several mods, messages and coverage name each by its folder, even if it is given as a dot", (t) => {
  const folder = folderWith(t, [], { Main: "error('one')" });
  folder.write("other/lua/lua_manifest.json", "{}");
  folder.write("other/lua/B2/Main.lua", "error('two')");
  folder.write("t.json", "{}");
  const { stdout } = folder.run("run ../t.json --mod ../other --mod . --coverage ../lcov.info", "mod");
  assert.match(stdout, /mods\/other\/lua\/B2\/Main.lua:1: .*two[\s\S]*mods\/mod\/lua\/B2\/Main.lua:1: .*one/);
  const paths = folder.read("lcov.info").match(/(?<=SF:).*/g);
  assert.deepEqual(paths.sort(), ["../other/lua/B2/Main.lua", "./lua/B2/Main.lua"]);
});
