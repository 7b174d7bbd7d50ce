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
  let fixedCost = timed(1).cost;
  for (let rung = 0; ; rung++) {
    const nextFits = (cost: number) => {
      fixedCost = Math.min(fixedCost, cost);
      const costPerStep = (cost - fixedCost) / (REACHES[rung] - 1);
      return fixedCost + costPerStep * (REACHES[rung + 1] ?? Infinity) <= milliseconds;
    };
    const { explanation, cost } = timed(REACHES[rung]);
    // Code that runs for the first time, or a busy machine, spoils a timing. So the first gets two more tries.
    const fitsOnRetry = () => rung === 0 && [1, 2].some(() => nextFits(timed(REACHES[0]).cost));
    if (explanation.outlook === null || !(nextFits(cost) || (fixedCost < milliseconds && fitsOnRetry()))) {
      return rung > 0 ? explanation : { ...explanation, outlook: null };
    }
  }
}
