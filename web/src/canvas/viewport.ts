import type { Point } from "../../../wasm/src/types/scenario.ts";
import type { Camera } from "../session/view.ts";

/** Pixels left round a fitted picture, for labels and the floating tools. */
const FIT_MARGIN = { x: 84, y: 58 };

/** Maps a camera's plane, whose y runs up, to the CSS pixels of a canvas. */
export class Viewport {
  readonly scale: number;

  constructor(
    readonly camera: Camera,
    readonly width: number,
    readonly height: number,
  ) {
    this.scale = Math.min(width, height) / camera.span;
  }

  x(planeX: number): number {
    return (planeX - this.camera.x) * this.scale + this.width / 2;
  }

  y(planeY: number): number {
    return (this.camera.y - planeY) * this.scale + this.height / 2;
  }

  toScreen([x, y]: Point): Point {
    return [this.x(x), this.y(y)];
  }

  toPlane([x, y]: Point): Point {
    return [
      this.camera.x + (x - this.width / 2) / this.scale,
      this.camera.y - (y - this.height / 2) / this.scale,
    ];
  }

  get middle(): Point {
    return [this.width / 2, this.height / 2];
  }

  shows(x: number, y: number, margin: number): boolean {
    return x > -margin && y > -margin && x < this.width + margin && y < this.height + margin;
  }
}

/** The rectangle round some points. */
export class Bounds {
  #left = Infinity;
  #right = -Infinity;
  #bottom = Infinity;
  #top = -Infinity;

  add(x: number, y: number): void {
    if (x < this.#left) this.#left = x;
    if (x > this.#right) this.#right = x;
    if (y < this.#bottom) this.#bottom = y;
    if (y > this.#top) this.#top = y;
  }

  /** The closest camera that shows it all, and no less than `minSpan`. */
  fit(width: number, height: number, minSpan: number): Camera {
    if (this.#left > this.#right) return { x: 0, y: 0, span: minSpan };
    const room = (extent: number, margin: number) => Math.max(extent - 2 * margin, extent * 0.63);
    const perPixel = Math.max(
      (this.#right - this.#left) / room(width, FIT_MARGIN.x),
      (this.#top - this.#bottom) / room(height, FIT_MARGIN.y),
    );
    return {
      x: (this.#left + this.#right) / 2,
      y: (this.#bottom + this.#top) / 2,
      span: Math.max(perPixel * Math.min(width, height), minSpan),
    };
  }
}
