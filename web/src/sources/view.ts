import type { Link } from "../../../wasm/src/types/scenario.ts";
import { type Camera, type OpenOptions, type Session, SPAN_RANGE } from "../session/session.ts";

/** Where an inspector is looking, as links and drafts keep it. */
export type View = NonNullable<Link["view"]>;

const MAX_COORDINATE = 1e10;

export function viewOf({ cursor, selected, camera }: Session): View {
  const view: View = { step: cursor.step.peek(), selected: selected.peek() };
  const chosen = camera.peek();
  if (chosen)
    view.camera = { x: Math.round(chosen.x), y: Math.round(chosen.y), span: Math.round(chosen.span) };
  return view;
}

function cameraOf(value: unknown): Camera | null {
  const { x, y, span } = (value ?? {}) as Camera;
  const within = (part: unknown, min: number, max: number) =>
    typeof part === "number" && part >= min && part <= max;
  const placed = [x, y].every((part) => within(part, -MAX_COORDINATE, MAX_COORDINATE));
  return placed && within(span, ...SPAN_RANGE) ? { x, y, span } : null;
}

/** A view comes from outside, so whatever in it makes no sense is left out. */
export function readView(view: View | undefined): OpenOptions {
  return {
    step: typeof view?.step === "number" ? view.step : 0,
    selected: typeof view?.selected === "string" ? view.selected : null,
    camera: cameraOf(view?.camera),
  };
}
