import type { Point } from "../../../wasm/src/types/scenario.ts";
import { type Camera, SPAN_RANGE } from "../session/view.ts";
import { Viewport } from "./viewport.ts";

/** A press that moves less than this many pixels is a click. */
export const SLOP = 5;
/** How often the zoom doubles for each pixel, line or page that the wheel turns. */
const DOUBLINGS = [0.002, 0.05, 1];
/** A pinch on a touchpad comes as small turns of the wheel, with Ctrl. */
const TOUCHPAD_PINCH = 10;

export interface Surface {
  readonly canvas: HTMLCanvasElement;
  pointOf(event: MouseEvent): Point;
  /** The picture as the user's next gesture finds it, or null if that gesture is not for the camera. */
  viewFor(event: MouseEvent): Viewport | null;
  moveCamera(camera: Camera): void;
}

/** The camera that is closer by `factor`, and shows at `to` what the view shows at `from`. */
export function carried(view: Viewport, from: Point, to: Point, factor: number): Camera {
  const span = Math.min(Math.max(view.camera.span / factor, SPAN_RANGE[0]), SPAN_RANGE[1]);
  const [x, y] = view.toPlane(from);
  const [right, up] = new Viewport({ x: 0, y: 0, span }, view.width, view.height).toPlane(to);
  return { x: x - right, y: y - up, span };
}

/** The middle of the first two pointers and the gap between them. One pointer has a gap of 1. */
function gripOf([a, b = a]: Iterable<Point>): { middle: Point; gap: number } {
  return { middle: [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2], gap: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1 };
}

/** Pans by dragging, and zooms by the wheel or a pinch. Gives a function that stops it. */
export function listenForPanAndZoom(surface: Surface): () => void {
  const { canvas } = surface;
  const pointers = new Map<number, Point>();
  let start: ({ view: Viewport } & ReturnType<typeof gripOf>) | null = null;
  let moved = false;

  /** The gesture starts afresh whenever a finger joins or leaves it, or the wheel turns. */
  const regrip = (event: MouseEvent) => {
    const view = pointers.size > 0 ? surface.viewFor(event) : null;
    start = view && { view, ...gripOf(pointers.values()) };
  };

  const down = (event: PointerEvent) => {
    if (event.button === 2) return;
    if (event.isPrimary) {
      pointers.clear();
      moved = false;
    }
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, surface.pointOf(event));
    regrip(event);
  };

  const move = (event: PointerEvent) => {
    if (!pointers.has(event.pointerId)) return;
    pointers.set(event.pointerId, surface.pointOf(event));
    if (!start) return;
    const { middle, gap } = gripOf(pointers.values());
    moved ||=
      gap !== start.gap || Math.hypot(middle[0] - start.middle[0], middle[1] - start.middle[1]) >= SLOP;
    if (moved) surface.moveCamera(carried(start.view, start.middle, middle, gap / start.gap));
  };

  const up = (event: PointerEvent) => pointers.delete(event.pointerId) && regrip(event);

  const wheel = (event: WheelEvent) => {
    const view = surface.viewFor(event);
    if (!view) return;
    event.preventDefault();
    const at = surface.pointOf(event);
    const doublings = -event.deltaY * DOUBLINGS[event.deltaMode] * (event.ctrlKey ? TOUCHPAD_PINCH : 1);
    surface.moveCamera(carried(view, at, at, 2 ** doublings));
    regrip(event);
  };

  const listening = new AbortController();
  const { signal } = listening;
  canvas.addEventListener("pointerdown", down, { signal });
  canvas.addEventListener("pointermove", move, { signal });
  canvas.addEventListener("pointerup", up, { signal });
  canvas.addEventListener("pointercancel", up, { signal });
  canvas.addEventListener("wheel", wheel, { signal, passive: false });
  // The end of a pan is no click.
  canvas.addEventListener("click", (event) => moved && event.stopPropagation(), { signal, capture: true });
  return () => listening.abort();
}
