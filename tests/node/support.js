import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { loadEngine } from "aggroscope";

export const root = fileURLToPath(new URL("../../", import.meta.url));

export const engine = await loadEngine();

export const PAIR = { entities: [{ name: "Mina" }, { name: "Jun", position: [1000, 0] }] };

/** A simulation that is disposed of when the test ends. */
export function open(test, scenario, options) {
  const sim = engine.createSimulation(scenario, options);
  test.after(() => sim.dispose());
  return sim;
}

/** Paths from the root. */
export const scenariosIn = (folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith(".json"))
    .map((name) => `${folder}/${name}`);

/** What `aggroscope run --json` says of one scenario. */
export function runNatively(words, input) {
  const command = join(root, "build/native/bin/aggroscope");
  const { stdout, error } = spawnSync(command, ["run", "--json", ...words], { cwd: root, input });
  if (error) throw error;
  return JSON.parse(stdout);
}
