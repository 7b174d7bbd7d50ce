import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkout, Project } from "./project.js";

const sourcesIn = (folder) => readdirSync(folder).map((name) => join(folder, name));

test("the C# binding and its sample run under Mono, from the native archive", async () => {
  const game = new Project();
  const prefix = await game.unpackNative();
  const csharp = join(prefix, "share/aggroscope/csharp");
  const binding = sourcesIn(join(csharp, "Aggroscope"));
  const run = async (sources, ...words) => {
    await game.succeed("mcs", ["-warnaserror", "-out:game.exe", ...binding, ...sources]);
    return game.succeed("mono", ["game.exe", ...words], { env: { LD_LIBRARY_PATH: join(prefix, "lib") } });
  };

  // The way round the wall's end is 1,345 cm, and she stops 100 cm short at 300 cm a second.
  const story = await run(sourcesIn(join(csharp, "Sample")), "game.jsonl");
  assert.equal(story, "Guard gives chase.\nGuard arrives after 4 s, for Aggro_Police_Arrest.\n");
  await game.succeed(join(prefix, "bin/aggroscope"), ["check", "game.jsonl"]);

  assert.equal(await run([join(checkout, "tests/capi/BindingTests.cs")]), "The binding works.\n");
});
