import type { Engine, LoadOptions, Simulation, SimulationOptions } from "./types/api.ts";
import type { ScenarioSource } from "./types/scenario.ts";

export { InputError } from "./input-error.ts";
export type * from "./types/api.ts";
export type * from "./types/catalog.ts";
export * from "./types/frame.ts";
export type * from "./types/scenario.ts";
export type * from "./types/views.ts";

export declare function loadEngine(options?: LoadOptions): Promise<Engine>;
export declare function createSimulation(
  scenario: ScenarioSource,
  options?: LoadOptions & SimulationOptions,
): Promise<Simulation>;
