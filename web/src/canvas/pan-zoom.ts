import { select } from "d3-selection";
import { type D3ZoomEvent, ZoomTransform, zoom } from "d3-zoom";
import { type Camera, SPAN_RANGE } from "../session/view.ts";
import type { Viewport } from "./viewport.ts";

/** A press that moves less than this many pixels is a click. */
export const SLOP = 5;

export interface Surface {
  readonly canvas: HTMLCanvasElement;
  /** The picture as the user's next gesture finds it, or null if that gesture is not for the camera. */
  viewFor(event: Event): Viewport | null;
  moveCamera(camera: Camera): void;
}

/** Pans by dragging, and zooms by the wheel or a pinch. Gives a function that stops it. */
export function listenForPanAndZoom(surface: Surface): () => void {
  const canvas = select(surface.canvas);
  /** Where the gesture began, until it has gone further than a click. */
  let start: ZoomTransform | null = null;
  let view: Viewport | null = null;

  const behavior = zoom<HTMLCanvasElement, unknown>()
    .clickDistance(SLOP)
    .filter((event: MouseEvent) => {
      view = event.button === 2 ? null : surface.viewFor(event);
      if (!view) return false;
      // The camera also moves by keys, links and fitting, so each gesture starts from where it now is.
      start = new ZoomTransform(view.scale, view.x(0), view.y(0));
      const side = Math.min(view.width, view.height);
      canvas.call(behavior.scaleExtent([side / SPAN_RANGE[1], side / SPAN_RANGE[0]]).transform, start);
      return true;
    })
    .on("zoom", ({ transform: { k, x, y } }: D3ZoomEvent<HTMLCanvasElement, unknown>) => {
      if (!view || (k === start?.k && Math.hypot(x - start.x, y - start.y) < SLOP)) return;
      start = null;
      const { width, height } = view;
      surface.moveCamera({
        x: (width / 2 - x) / k,
        y: (y - height / 2) / k,
        span: Math.min(width, height) / k,
      });
    });

  canvas.call(behavior).on("dblclick.zoom", null);
  return () => canvas.on(".zoom", null);
}
