import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { checkout, Project, version } from "./project.js";

function projectOf(...folders) {
  const project = new Project();
  for (const folder of folders) cpSync(join(checkout, "tests", folder), project.folder, { recursive: true });
  return project;
}

async function build(project, setting, options) {
  await project.succeed("cmake", ["-G", "Ninja", "-B", "build", setting], options);
  await project.succeed("cmake", ["--build", "build"], options);
}

test("FetchContent of the aggro manager fetches and builds nothing else, and needs no exceptions", async () => {
  const game = projectOf("package/managers", "embedding");
  const env = { XDG_CACHE_HOME: game.path("cache"), CXXFLAGS: "-fno-exceptions -fno-rtti" };
  await build(game, `-DREPOSITORY=${await Project.repository()}`, { env });
  await game.succeed(game.path("build/game"), []);

  const built = readdirSync(game.path("build"), { recursive: true }).filter((path) => path.endsWith(".a"));
  assert.deepEqual(built.map((path) => basename(path)).sort(), [
    "libaggroscope_aggro.a",
    "libaggroscope_base.a",
  ]);
  assert.equal(existsSync(game.path("cache/aggroscope")), false);
});

test("find_package works from the installed tree, wherever it is unpacked", async () => {
  const tool = projectOf("package/everything");
  const prefix = await tool.unpackNative();
  assert.equal(await tool.succeed(join(prefix, "bin/aggroscope"), ["--version"]), `${version}\n`);

  await build(tool, `-DCMAKE_PREFIX_PATH=${prefix}`);
  assert.equal(await tool.succeed(tool.path("build/tool"), []), '"Mina"');
});

test("the archives go into a plugin that has no exceptions, and bad input does not abort it", async () => {
  const engine = projectOf("package/plugin");
  await build(engine, `-DCMAKE_PREFIX_PATH=${await engine.unpackNative()}`);
  const problems = (await engine.succeed(engine.path("build/engine"), [])).trimEnd().split("\n");
  assert.equal(problems.length, 3);
  for (const [index, cause] of [/listed twice/, /point/, /Never saved/].entries()) {
    assert.match(problems[index], cause);
  }
});
