import { STEPS_PER_GAME_MINUTE } from "../../../wasm/src/constants.ts";
import type { Explanation, Simulation } from "../../../wasm/src/index.ts";

/** In steps: a glance to learn what a step costs, then from one game minute to three game hours. */
const REACHES = [4, ...[1, 10, 60, 180].map((minutes) => minutes * STEPS_PER_GAME_MINUTE)];

/** Looks ever further ahead while that fits in the time. Only trying tells what a mod's Lua costs. */
export function explainWithin(simulation: Simulation, name: string, milliseconds: number): Explanation {
  if (milliseconds === 0) return simulation.explain(name, { lookAhead: 0 });
  const timed = (lookAhead: number) => {
    const began = performance.now();
    return { explanation: simulation.explain(name, { lookAhead }), cost: performance.now() - began };
  };
  // Reading the log and putting the world back cost the same at any reach, so they must not be scaled up.
  const fixedCost = timed(1).cost;
  for (let rung = 0; ; rung++) {
    const { explanation, cost } = timed(REACHES[rung]);
    const costPerStep = Math.max(cost - fixedCost, 0) / (REACHES[rung] - 1);
    const nextCost = fixedCost + costPerStep * (REACHES[rung + 1] ?? Infinity);
    if (explanation.outlook === null || !(nextCost <= milliseconds)) {
      return rung > 0 ? explanation : { ...explanation, outlook: null };
    }
  }
}
