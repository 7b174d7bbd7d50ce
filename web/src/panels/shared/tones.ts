import type { Disposition } from "../../../../wasm/src/types/scenario.ts";
import type { Tone } from "../../ui/display.tsx";

export const toneOf = (disposition: Disposition): Tone => disposition.toLowerCase() as Tone;
