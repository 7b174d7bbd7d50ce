import type { CallInfo } from "../../../../wasm/src/types/catalog.ts";

/** Each group of calls: its caption, and the global that holds it in Lua. */
export const OWNERS: Record<CallInfo["owner"], { title: string; global: string }> = {
  aggro: { title: "Aggro", global: "FB2AggroManager" },
  pseudoSimulation: { title: "Pseudo-simulation", global: "FB2PseudoSimulationManager" },
  world: { title: "World", global: "sandbox" },
};
