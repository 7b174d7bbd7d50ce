// The npm package as a library, and its command against the native one.
import assert from "node:assert/strict";
import { chmodSync, cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv from "ajv";
import { checkout, Project, packaged, shove } from "./project.js";

const project = await Project.withTarball();

test("the typed API compiles strictly and runs, and the element imports on a server", async () => {
  project.write(
    "use.ts",
    `import { createSimulation } from "aggroscope";
     import "aggroscope/element";
     const sim = await createSimulation(${JSON.stringify(shove)});
     sim.step(30);
     const holds: boolean = sim.aggro.HasActiveAggro("Mina");
     console.log(holds, sim.aggro.GetTopTarget("Mina"));
     // @ts-expect-error: the value is a number
     export const wrong = () => sim.aggro.AddAggro("Mina", "Jun", [], "AttackedByOther");`,
  );
  const options = ["--strict", "--module", "nodenext", "--target", "es2022"];
  await project.succeed(join(checkout, "node_modules/.bin/tsc"), [...options, "use.ts"]);
  assert.equal(await project.succeed("node", ["use.js"]), "true Jun\n");
});

test("the schema is importable, and tells a scenario from a misspelt one", async () => {
  const script = 'console.log(JSON.stringify(require("aggroscope/scenario.schema.json")))';
  const schema = JSON.parse(await project.succeed("node", ["--input-type=commonjs", "--eval", script]));
  assert.deepEqual(schema, JSON.parse(readFileSync(packaged("scenario.schema.json"), "utf8")));
  const isValid = new Ajv({ strict: false }).compile(schema);
  assert.deepEqual(
    [shove, { calls: [{ call: "AddAgro" }] }].map((scenario) => isValid(scenario)),
    [true, false],
  );
});

test("both command lines print the same for the same words", async () => {
  cpSync(join(checkout, "tests/conformance"), project.path("conformance"), { recursive: true });
  project.write("shove.json", shove);
  project.write("wrong.json", { ...shove, calls: [...shove.calls, { ...shove.calls[1], expect: null }] });
  const lines = [
    "run conformance --json",
    "run shove.json wrong.json absent.json",
    "link shove.json",
    "explain shove.json --entity Mina --step 30",
    "compare shove.json conformance/aggro-cap.json",
    "shrink wrong.json",
    "run --strickt",
  ];
  const withoutTimes = (result) => JSON.stringify(result).replace(/[\d.]+ m?s\b/g, "");
  for (const words of lines.map((line) => line.split(" "))) {
    const native = await project.run(join(checkout, "build/native/bin/aggroscope"), words);
    assert.doesNotMatch(native.err, /Unknown command/);
    assert.equal(withoutTimes(await project.aggroscope(words)), withoutTimes(native));
  }
});

test("npm installs from a git URL, building the package on the way", async () => {
  const fromGit = new Project();
  // The checkout has just compiled the same sources, so this CMake hands over those modules.
  const compiled = `[ "$1 $2 $3" != "--build --preset wasm" ] || cp "$WASM"/*.js "$WASM"/*.wasm "$WASM"/*.txt build/wasm`;
  fromGit.write("bin/cmake", `#!/bin/sh\nmkdir -p build/wasm\n${compiled}\n`);
  chmodSync(fromGit.path("bin/cmake"), 0o755);
  const env = { PATH: `${fromGit.path("bin")}:${process.env.PATH}`, WASM: join(checkout, "build/wasm") };
  fromGit.write("package.json", {});
  fromGit.write("shove.json", shove);
  const url = `git+${await Project.repository()}`;
  await fromGit.succeed("npm", ["install", "--prefer-offline", "--no-audit", url], { env });
  assert.equal((await fromGit.aggroscope(["run", "shove.json"])).status, 0);
});
