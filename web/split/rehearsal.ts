import { readFileSync } from "node:fs";
import type { Engine, Simulation } from "../../wasm/src/index.ts";

const EXAMPLES = new URL("../../examples/", import.meta.url);

/**
 * The gallery's first example, and the manual's first embed. Each further one would bring the code of its own
 * features into everyone's first view.
 */
const REHEARSED = ["brawl.json", "target-switch.json"];

function lookAt(simulation: Simulation): void {
  const { inspect } = simulation;
  inspect.hash();
  inspect.frame();
  inspect.names();
  inspect.sites();
  inspect.plan();
  inspect.doorStates();
  inspect.data();
  inspect.graph();
  inspect.marks();
  inspect.findings();
  inspect.events({ offset: 0 });
  for (const { name } of inspect.entities({ limit: 2 }).rows) {
    inspect.details(name);
    inspect.surroundings(name);
    inspect.plot(name);
    simulation.explain(name);
  }
}

/** The canvas's gestures, and undoing them. */
function edit(simulation: Simulation): void {
  const before = simulation.toScenario();
  const [entity] = simulation.inspect.names();
  simulation.call("Spawn", [{ name: "Rehearsed" }]);
  simulation.call("AddAggro", ["Rehearsed", entity, 50, "Provoked"]);
  simulation.call("Teleport", ["Rehearsed", [0, 0]]);
  simulation.call("WalkTo", ["Rehearsed", [100, 0]]);
  simulation.call("Destroy", ["Rehearsed"]);
  simulation.inspect.events({ types: ["Warning"] });
  simulation.replace(before);
}

/** Does what a visitor does first: opens an example, as a link too, plays, looks and edits. */
export function rehearse(engine: Engine): void {
  engine.catalog();
  for (const file of REHEARSED) {
    const text = `// As in an embed, with a comment.\n${readFileSync(new URL(file, EXAMPLES))}`;
    const { value: scenario, problems } = engine.readScenario(text, file);
    if (!scenario) throw new Error(`${file}: ${problems[0]?.message}`);
    engine.decodeLink(engine.encodeLink({ scenario }));
    const simulation = engine.createSimulation(scenario);
    const end = scenario.steps ?? 0;
    for (const step of [0, end, end >> 2]) {
      simulation.seekFor(step, Number.MAX_SAFE_INTEGER);
      lookAt(simulation);
    }
    edit(simulation);
    simulation.dispose();
  }
}
