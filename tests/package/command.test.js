// The npm command, from the tarball. This file needs only Node, and so runs on every system.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { Project, shove, version } from "./project.js";

const project = await Project.withTarball();
project.write("shove.json", shove);

const reportsOf = ({ out }) => out.trim().split("\n").map(JSON.parse);

test("npx finds the command", async () => {
  assert.equal((await project.succeed("npx", ["--no", "--", "aggroscope", "--version"])).trim(), version);
});

test("the package has no script for npm to run, or to warn of", () => {
  assert.equal(JSON.parse(project.read("node_modules/aggroscope/package.json")).scripts, undefined);
});

test("the help names every command", async () => {
  const { out } = await project.aggroscope(["--help"]);
  for (const command of ["run", "link", "explain", "compare", "shrink", "serve", "init"]) {
    assert.match(out, new RegExp(`^  ${command} `, "m"));
  }
});

test("the exit status tells a pass, a failure and unusable input apart", async () => {
  project.write("wrong.json", { ...shove, calls: [{ ...shove.calls[0], expect: false }] });
  const statusOf = async (name) => (await project.aggroscope(["run", name])).status;
  assert.deepEqual(await Promise.all(["shove.json", "wrong.json", "absent.json"].map(statusOf)), [0, 1, 2]);
});

test("a file, UTF-16, a pipe and a link all give one hash", async () => {
  project.write("시험 폴더/é.json", Buffer.from(`\ufeff${JSON.stringify(shove)}`, "utf16le"));
  const link = (await project.aggroscope(["link", "shove.json"])).out.trim();
  const words = ["run", "shove.json", "시험 폴더", "-", link, "--json"];
  const [first, ...others] = reportsOf(await project.aggroscope(words, JSON.stringify(shove)));
  assert.match(first.hash, /^[0-9a-f]{16}$/);
  assert.deepEqual(
    others.map(({ hash }) => hash),
    [first.hash, first.hash, first.hash],
  );
});

test("reports replace their files, and a failed write names its cause", async () => {
  project.write("out/events.jsonl", "old");
  await project.aggroscope(["run", "shove.json", "--events", "out/events.jsonl", "--junit", "out/junit.xml"]);
  assert.match(project.read("out/events.jsonl"), /^{.*"Spawned"/);
  assert.deepEqual(readdirSync(project.path("out")).sort(), ["events.jsonl", "junit.xml"]);

  const { status, err } = await project.aggroscope(["run", "shove.json", "--junit", "out"]);
  assert.equal(status, 2);
  assert.match(err, /out.*directory/i);
});

test("--timeout ends Lua that no guard can stop, and the next scenario still runs", async () => {
  const slow = 'local s = ("a"):rep(1 << 24) local t = s .. "b" while true do local _ = s < t end';
  project.write("stuck.json", { calls: [{ call: "RunLua", args: [slow] }] });
  const words = ["run", "shove.json", "stuck.json", "shove.json", "--json", "--timeout", "2"];
  const result = await project.aggroscope(words);
  assert.deepEqual(
    reportsOf(result).map(({ ok }) => ok),
    [true, false, true],
  );
  assert.match(reportsOf(result)[1].error, /time/i);
  assert.equal(result.status, 1);
});

test("init writes a mod whose workflow passes, and whose test needs the mod", async () => {
  const fresh = await Project.withTarball();
  assert.equal((await fresh.aggroscope(["init"])).status, 0);
  const [library] = JSON.parse(fresh.read(".luarc.json"))["workspace.library"];
  assert.ok(readdirSync(fresh.path(library)).some((name) => name.endsWith(".lua")));
  assert.ok(JSON.parse(fresh.read(JSON.parse(fresh.read(".vscode/settings.json"))["json.schemas"][0].url)));

  await fresh.succeed("npm", ["ci", "--offline", "--no-audit"]);
  const [, step] = fresh.read(".github/workflows/aggroscope.yml").match(/run: npx (.*)/);
  await fresh.succeed("npx", step.split(" "));

  const chunk = "lua/B2/Systems/B2AggroManager.lua";
  fresh.write(chunk, "-- mine");
  assert.match((await fresh.aggroscope(["init"])).out, /kept .*B2AggroManager\.lua/);
  assert.equal(fresh.read(chunk), "-- mine");
  assert.equal((await fresh.run("npx", step.split(" "))).status, 1);
});

test("init writes any starter, with an npm test script beside the project's own settings", async () => {
  project.write("watch/package.json", '{\n\t"name": "mine"\n}');
  await project.aggroscope(["init", "watch", "--starter", "neighbourhood-watch"]);
  const { name, scripts } = JSON.parse(project.read("watch/package.json"));
  assert.deepEqual([name, scripts.test], ["mine", "aggroscope run tests --mod . --strict"]);
  assert.match(project.read("watch/.gitignore"), /node_modules/);
  assert.equal((await project.aggroscope(["run", "watch/tests", "--mod", "watch", "--strict"])).status, 0);
  assert.match((await project.aggroscope(["init", "--starter", "none"])).err, /The starters are .*taunt/);
});

test("init --from writes a test and stand-ins that pass as written", async () => {
  const bindings = [
    { type: "Zoi", key: "ShopNpc", script: "Clerk" },
    { type: "Household", key: "*", script: "Clerk" },
  ];
  project.write("shop/lua/lua_manifest.json", { bindings: { B2: bindings } });
  project.write(
    "shop/lua/B2/Clerk.lua",
    `inzoi.event.on("zoi.born", print)
    return { on_begin = function(self, zoi)
      local buffs = zoi:GetComponent(inzoi.EB2ComponentType.Buff)
      if buffs:HasBuff("Tired") then print(buffs:GetBuff("Tired").Duration + 1) end
      print(("%d"):format(zoi:GetAge()), inzoi.EB1GenderType.Female, inzoi.cli.execute("weather.list"))
    end }`,
  );
  const run = () => project.aggroscope(["run", "shop/tests", "--mod", "shop", "--strict", "--json"]);
  assert.equal((await project.aggroscope(["init", "shop", "--from", "shop"])).status, 0);
  const standIns = project.read("shop/sandbox/stand_ins.lua");
  for (const part of ["HasBuff", "Duration = 0", "GetAge", "Female", "weather.list", "zoi.born"]) {
    assert.ok(standIns.includes(part), part);
  }
  const [{ ok, reliesOn }] = reportsOf(await run());
  assert.ok(ok && reliesOn.includes("the stand-in for FB2BuffComponent"));

  project.write("shop/sandbox/stand_ins.lua", "");
  assert.equal((await run()).status, 1);
});

test("init --from does not hide a mod's own error", async () => {
  project.write("broken/lua/lua_manifest.json", {});
  project.write("broken/lua/B2/Main.lua", "error('mine')");
  const { status, out } = await project.aggroscope(["init", "broken", "--from", "broken"]);
  assert.equal(status, 1);
  assert.match(out, /runs\.json fails with lua-error: .*mine/);
});
