import type { Link } from "../../../wasm/src/types/scenario.ts";

/** The point in the middle of the canvas, and the centimetres across its shorter side. */
export type Camera = { x: number; y: number; span: number };
export const SPAN_RANGE = [50, 1e10] as const;

const MAX_COORDINATE = 1e10;

/** Where an inspector is looking, as links and drafts keep it. Without a camera, everything is kept in view. */
export type View = { step: number; selected: string | null; camera?: Camera };

function cameraOf(value: unknown): Camera | undefined {
  const { x, y, span } = (value ?? {}) as Camera;
  const within = (part: unknown, min: number, max: number) =>
    typeof part === "number" && part >= min && part <= max;
  const placed = [x, y].every((part) => within(part, -MAX_COORDINATE, MAX_COORDINATE));
  return placed && within(span, ...SPAN_RANGE) ? { x, y, span } : undefined;
}

/** A view comes from outside, so whatever in it makes no sense is left out. */
export function readView(view?: Link["view"]): View {
  return {
    step: typeof view?.step === "number" ? view.step : 0,
    selected: typeof view?.selected === "string" ? view.selected : null,
    camera: cameraOf(view?.camera),
  };
}

/** How to show a recording, as an exported page keeps it. */
export interface RecordingView extends Partial<View> {
  part?: number;
  with?: { name: string; bytes: Uint8Array }[];
}
