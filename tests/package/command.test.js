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

  fresh.write("lua/B2/Main.lua", "-- mine");
  assert.match((await fresh.aggroscope(["init"])).out, /kept .*Main\.lua/);
  assert.equal(fresh.read("lua/B2/Main.lua"), "-- mine");
  assert.equal((await fresh.run("npx", step.split(" "))).status, 1);
});
