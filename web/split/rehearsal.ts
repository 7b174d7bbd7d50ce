import { readFileSync } from "node:fs";
import type { Engine } from "../../wasm/src/index.ts";

const FIRST_EXAMPLE = new URL("../../examples/house-chase.json", import.meta.url);

/** Does what the page does before the visitor has touched anything: it plays the first example and shows it. */
export function rehearse(engine: Engine): void {
  const { value: scenario, problems } = engine.readScenario(readFileSync(FIRST_EXAMPLE, "utf8"));
  if (!scenario) throw new Error(`The first example is broken: ${problems[0]?.message}`);
  const simulation = engine.createSimulation(scenario);
  const { inspect } = simulation;
  const end = scenario.steps ?? 0;
  const tour = Array.from({ length: 33 }, (_, part) => Math.floor((end * part) / 32));
  for (const step of [...tour, 0]) {
    simulation.seekFor(step, Number.MAX_SAFE_INTEGER);
    inspect.frame();
    inspect.sites();
    inspect.plan();
    inspect.doorStates();
    inspect.marks({ resolution: 500 });
    inspect.findings();
    inspect.events({ offset: 0 });
    inspect.names();
    for (const { name } of inspect.entities({ text: "" }).rows) {
      inspect.details(name);
      inspect.surroundings(name);
      for (const lookAhead of [1, end]) simulation.explain(name, { lookAhead });
    }
  }
  simulation.dispose();
}
