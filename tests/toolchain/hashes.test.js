// The WebAssembly that another Emscripten built, in the npm package as it is, against the native build.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkout, Project, shove } from "../package/project.js";

const project = await Project.withTarball();
for (const name of ["aggroscope", "aggroscope-cli"]) {
  for (const file of [`${name}.js`, `${name}.wasm`]) {
    cpSync(
      join(checkout, "build/toolchain", file),
      project.path(`node_modules/aggroscope/build/wasm/${file}`),
    );
  }
}

const native = (words) => project.run(join(checkout, "build/native/bin/aggroscope"), words);
const hashesOf = ({ out }) => out.match(/"hash":"\w+"/g);

test("the command gives the native hashes", async () => {
  const words = ["run", "--json", join(checkout, "examples"), join(checkout, "tests/conformance")];
  const [ours, expected] = [await project.aggroscope(words), await native(words)];
  assert.equal(ours.status, 0, ours.err);
  assert.ok(hashesOf(expected).length > 50);
  assert.deepEqual(hashesOf(ours), hashesOf(expected));
});

test("the JS API gives the native hash", async () => {
  project.write("shove.json", shove);
  const program = `import { loadEngine } from "aggroscope";
    const sim = (await loadEngine()).createSimulation(${JSON.stringify(shove)});
    sim.seek(90);
    console.log(JSON.stringify({ hash: sim.inspect.hash() }));`;
  const ours = await project.run(process.execPath, ["--input-type=module", "--eval", program]);
  assert.deepEqual(hashesOf(ours), hashesOf(await native(["run", "--json", "shove.json"])), ours.err);
});
