import { STEPS_PER_GAME_MINUTE } from "../../../wasm/src/constants.ts";
import type { Explanation, Simulation } from "../../../wasm/src/index.ts";

/** In steps: a glance to learn what a step costs, then from one game minute to three game hours. */
const REACHES = [4, ...[1, 10, 60, 180].map((minutes) => minutes * STEPS_PER_GAME_MINUTE)];

/** Looks ever further ahead while that fits in the time. Only trying tells what a mod's Lua costs. */
export function explainWithin(simulation: Simulation, name: string, milliseconds: number): Explanation {
  if (milliseconds === 0) return simulation.explain(name, { lookAhead: 0 });
  for (let rung = 0; ; rung++) {
    const began = performance.now();
    const explanation = simulation.explain(name, { lookAhead: REACHES[rung] });
    const nextCost = ((performance.now() - began) * (REACHES[rung + 1] ?? Infinity)) / REACHES[rung];
    if (explanation.outlook === null || !(nextCost <= milliseconds)) {
      return rung > 0 ? explanation : { ...explanation, outlook: null };
    }
  }
}
