import type { Point } from "../../../wasm/src/types/scenario.ts";

/** A press that moves less than this is a click. */
export const SLOP = 5;

/** Doublings of scale for one unit of the wheel, by `deltaMode`: a pixel, a line, a page. */
const WHEEL_RATES = [0.002, 0.05, 1];
/** A pinch on a touchpad comes as a wheel with Ctrl held, in much smaller units. */
const PINCH_BOOST = 10;

export interface Surface {
  readonly canvas: HTMLCanvasElement;
  pointOf(event: MouseEvent): Point;
  accepts(): boolean;
  /** Brings what lies at `from` to `to`, so many times as large. */
  carry(from: Point, to: Point, factor: number): void;
}

/** The middle of one or two pointers, and how far apart they are. */
function grip(pointers: Map<number, Point>): { middle: Point; spread: number } {
  const [[x, y], [otherX, otherY] = [x, y]] = pointers.values();
  return { middle: [(x + otherX) / 2, (y + otherY) / 2], spread: Math.hypot(x - otherX, y - otherY) || 1 };
}

/** Pans by dragging, and zooms by the wheel or a pinch. d3-zoom would add 15 KB to the first view. */
export function listenForPanAndZoom(surface: Surface, signal: AbortSignal): void {
  const { canvas } = surface;
  const pointers = new Map<number, Point>();
  let panning = false;

  const down = (event: PointerEvent) => {
    if (event.button === 2) return;
    pointers.set(event.pointerId, surface.pointOf(event));
    panning = pointers.size > 1;
    canvas.setPointerCapture(event.pointerId);
  };

  const move = (event: PointerEvent) => {
    const [last, now] = [pointers.get(event.pointerId), surface.pointOf(event)];
    if (!last || !surface.accepts()) return;
    panning ||= Math.hypot(now[0] - last[0], now[1] - last[1]) >= SLOP;
    if (!panning) return;
    const before = grip(pointers);
    const after = grip(pointers.set(event.pointerId, now));
    surface.carry(before.middle, after.middle, after.spread / before.spread);
  };

  const wheel = (event: WheelEvent) => {
    if (!surface.accepts()) return;
    event.preventDefault();
    const doublings = -event.deltaY * WHEEL_RATES[event.deltaMode] * (event.ctrlKey ? PINCH_BOOST : 1);
    const at = surface.pointOf(event);
    surface.carry(at, at, 2 ** Math.min(Math.max(doublings, -1), 1));
  };

  const click = (event: MouseEvent) => panning && event.stopImmediatePropagation();
  const up = (event: PointerEvent) => pointers.delete(event.pointerId);

  canvas.addEventListener("pointerdown", down, { signal });
  canvas.addEventListener("pointermove", move, { signal });
  canvas.addEventListener("pointerup", up, { signal });
  canvas.addEventListener("pointercancel", up, { signal });
  canvas.addEventListener("click", click, { signal, capture: true });
  canvas.addEventListener("wheel", wheel, { signal, passive: false });
}
