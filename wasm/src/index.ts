import { loadEngine } from "./engine.ts";
import type { Engine, LoadOptions, Simulation, SimulationOptions } from "./types/api.ts";
import type { ScenarioSource } from "./types/scenario.ts";

export * from "#generated/constants.js";
export type * from "#generated/types.js";
export { InputError } from "./input-error.ts";
export type * from "./types/analysis.ts";
export type * from "./types/api.ts";
export type * from "./types/catalog.ts";
export type * from "./types/recording.ts";
export type * from "./types/scenario.ts";
export type * from "./types/studies.ts";
export type * from "./types/views.ts";
export { loadEngine };

let shared: Promise<Engine> | undefined;

function sharedEngine(): Promise<Engine> {
  shared ??= loadEngine().catch((error) => {
    shared = undefined;
    throw error;
  });
  return shared;
}

/** Starts a scenario. Step 0's calls have run when the promise resolves. */
export async function createSimulation(
  scenario: ScenarioSource,
  options: LoadOptions & SimulationOptions = {},
): Promise<Simulation> {
  const own = options.wasm !== undefined || options.instantiate !== undefined;
  const engine = await (own ? loadEngine(options) : sharedEngine());
  return engine.createSimulation(scenario, options);
}
