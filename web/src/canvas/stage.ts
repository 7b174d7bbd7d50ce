import type { Signal } from "@preact/signals";
import type { Point } from "../../../wasm/src/types/scenario.ts";
import { type Camera, SPAN_RANGE } from "../session/view.ts";
import { prefersCalm } from "../ui/use-media.ts";
import type { Labels } from "./labels.ts";
import { listenForPanAndZoom, type Surface } from "./pan-zoom.ts";
import { Viewport } from "./viewport.ts";

/** The share of the way to its goal that a camera which moves by itself covers in a frame. */
const EASE = 0.22;

export interface Picture {
  /** The camera that shows everything, used while the user has not chosen one. */
  fit(width: number, height: number): Camera;
  paint(context: CanvasRenderingContext2D, view: Viewport): void;
  /** True while the pointer is busy with something other than panning. */
  readonly grabbed?: boolean;
}

/** A canvas that stays sharp, pans and zooms, and is painted at most once a frame. */
export class Stage implements Surface {
  view: Viewport | null = null;

  readonly #observer = new ResizeObserver(() => this.#resize());
  readonly #disposers: (() => void)[];
  #width = 0;
  #height = 0;
  #request = 0;

  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly camera: Signal<Camera | null>,
    readonly picture: Picture,
  ) {
    this.#observer.observe(canvas);
    this.#disposers = [listenForPanAndZoom(this), camera.subscribe(() => this.invalidate())];
  }

  invalidate(): void {
    this.#request ||= requestAnimationFrame(() => this.#draw());
  }

  /** Makes the next picture start where it should be, and not glide there. */
  cut(): void {
    this.view = null;
    this.invalidate();
  }

  pointOf(event: MouseEvent): Point {
    const { left, top } = this.canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  /** Until it has the focus, an embed leaves the wheel and the finger to scroll its host. */
  viewFor({ type }: Event): Viewport | null {
    const inspector = this.canvas.closest(".inspector");
    const attended = type === "mousedown" || inspector?.matches('[data-standalone="true"], :focus-within');
    return attended && !this.picture.grabbed ? this.#aimed() : null;
  }

  moveCamera(camera: Camera): void {
    this.camera.value = camera;
  }

  zoomBy(factor: number): void {
    const camera = this.#aimed()?.camera;
    if (!camera) return;
    this.moveCamera({
      ...camera,
      span: Math.min(Math.max(camera.span / factor, SPAN_RANGE[0]), SPAN_RANGE[1]),
    });
  }

  /** Moves the camera by so many pixels, right and up. */
  panBy([right, up]: Point): void {
    const view = this.#aimed();
    if (view) this.centreOn(view.toPlane([view.width / 2 + right, view.height / 2 - up]));
  }

  centreOn([x, y]: Point): void {
    const camera = this.#aimed()?.camera;
    if (camera) this.moveCamera({ ...camera, x, y });
  }

  /** Keeps labels out from under the controls that float on the canvas. */
  reserveControls({ room }: Labels): void {
    for (const control of this.canvas.parentElement?.querySelectorAll<HTMLElement>(".palette, .legend") ??
      []) {
      const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = control;
      room.take(
        [offsetLeft + offsetWidth / 2, offsetTop - this.canvas.offsetTop + offsetHeight / 2],
        offsetWidth,
        offsetHeight,
      );
    }
  }

  dispose(): void {
    cancelAnimationFrame(this.#request);
    this.#observer.disconnect();
    for (const dispose of this.#disposers) dispose();
  }

  /** The view as it will next be drawn, which is ahead of `view` when inputs come faster than frames. */
  #aimed(): Viewport | null {
    const camera = this.camera.peek() ?? this.view?.camera;
    return camera && this.#width > 0 ? new Viewport(camera, this.#width, this.#height) : null;
  }

  #resize(): void {
    [this.#width, this.#height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    this.view = null;
    this.#draw();
  }

  #draw(): void {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    const { canvas } = this;
    const context = canvas.getContext("2d");
    if (!context || this.#width === 0 || this.#height === 0) return;

    const view = new Viewport(this.camera.peek() ?? this.#glide(), this.#width, this.#height);
    this.view = view;

    const [width, height] = [view.width, view.height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.save();
    context.scale(width / view.width, height / view.height);
    context.lineCap = context.lineJoin = "round";
    this.picture.paint(context, view);
    context.restore();
  }

  #glide(): Camera {
    const goal = this.picture.fit(this.#width, this.#height);
    const from = this.view?.camera;
    if (from && this.picture.grabbed) return from;
    if (!from || prefersCalm()) return goal;
    const gap = Math.hypot(goal.x - from.x, goal.y - from.y, goal.span - from.span);
    if (gap < goal.span / 1000) return goal;
    this.invalidate();
    const towards = (key: keyof Camera) => from[key] + (goal[key] - from[key]) * EASE;
    return { x: towards("x"), y: towards("y"), span: towards("span") };
  }
}
