import type { Point } from "../../../wasm/src/types/scenario.ts";
import type { Palette } from "../theme/palette.ts";
import { font, stroke } from "./shapes.ts";
import type { Viewport } from "./viewport.ts";

const CELL = 4;
const LINE_HEIGHT = 14;
const MAX_SAMPLES = 200;
const MAX_CHARACTERS = 34;

export interface Label {
  /** Names it from one picture to the next, so that it keeps its side. */
  key: string;
  /** The first line is the strong one. */
  lines: string[];
  color: string;
  /** On a plate, and not bare with a halo. */
  plate?: boolean;
}

/** Which cells of the canvas are taken. */
export class Occupancy {
  readonly #columns: number;
  readonly #rows: number;
  readonly #cells: Uint8Array;

  constructor(width: number, height: number) {
    [this.#columns, this.#rows] = [Math.floor(width / CELL), Math.floor(height / CELL)];
    this.#cells = new Uint8Array(this.#columns * this.#rows);
  }

  /** Whether a box lies on the canvas and touches nothing. */
  isFree(centre: Point, width: number, height: number): boolean {
    const [left, top, right, bottom] = cellsOf(centre, width, height);
    if (left < 0 || top < 0 || right > this.#columns || bottom > this.#rows) return false;
    for (let row = top; row < bottom; row++) {
      if (this.#cells.subarray(row * this.#columns + left, row * this.#columns + right).includes(1))
        return false;
    }
    return true;
  }

  take(centre: Point, width: number, height: number): void {
    const [left, top, right, bottom] = cellsOf(centre, width, height);
    const [first, last] = [Math.max(left, 0), Math.min(right, this.#columns)];
    for (let row = Math.max(top, 0); first < last && row < Math.min(bottom, this.#rows); row++) {
      this.#cells.fill(1, row * this.#columns + first, row * this.#columns + last);
    }
  }
}

function cellsOf([x, y]: Point, width: number, height: number): number[] {
  const [down, up] = [(at: number) => Math.floor(at / CELL), (at: number) => Math.ceil(at / CELL)];
  return [down(x - width / 2), down(y - height / 2), up(x + width / 2), up(y + height / 2)];
}

function shorten(text: string): string {
  const characters = [...text];
  return characters.length > MAX_CHARACTERS ? `${characters.slice(0, MAX_CHARACTERS - 1).join("")}…` : text;
}

/** The labels of one picture. They are served in the order asked, and one with no room is left out. */
export class Labels {
  readonly room: Occupancy;
  /** Where arrows run: a label goes there only if it can go nowhere else. */
  readonly #lines: Occupancy;
  readonly #places = new Map<string, number>();
  readonly #earlierPlaces: Map<string, number>;

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly palette: Palette,
    view: Viewport,
    earlier?: Labels,
  ) {
    this.room = new Occupancy(view.width, view.height);
    this.#lines = new Occupancy(view.width, view.height);
    this.#earlierPlaces = earlier ? earlier.#places : new Map();
  }

  avoid(pointAt: (share: number) => Point): void {
    const [[fromX, fromY], [toX, toY]] = [pointAt(0), pointAt(1)];
    const samples = Math.min(Math.hypot(toX - fromX, toY - fromY) / (2 * CELL), MAX_SAMPLES);
    for (let sample = 0; sample < samples; sample++) this.#lines.take(pointAt(sample / samples), 1, 1);
  }

  /** Puts a label on some side of a round thing. */
  beside([x, y]: Point, radius: number, label: Label): boolean {
    return this.#place(label, true, (width, height) => {
      const [dx, dy] = [radius + CELL + width / 2, radius + CELL + height / 2];
      return [
        [x, y + dy],
        [x, y - dy],
        [x + dx, y],
        [x - dx, y],
        ...[1, -1].flatMap((side): Point[] => [
          [x + side * (dx - radius / 3), y + dy - radius / 3],
          [x + side * (dx - radius / 3), y - dy + radius / 3],
        ]),
      ];
    });
  }

  /** Puts a label somewhere on a line. */
  along(pointAt: (share: number) => Point, label: Label): boolean {
    return this.#place(label, false, () => [0.5, 0.38, 0.62, 0.27, 0.73].map(pointAt));
  }

  /** A `shy` label keeps off the arrows if it can. */
  #place(label: Label, shy: boolean, candidates: (width: number, height: number) => Point[]): boolean {
    const { context, palette } = this;
    const lines = label.lines.map(shorten);
    const fontOf = (line: number) => (line === 0 ? font(600, label.plate ? 11 : 12) : font(450, 11));
    const widths = lines.map((text, line) => {
      context.font = fontOf(line);
      return context.measureText(text).width;
    });
    const width = Math.max(...widths) + (label.plate ? 12 : 2);
    const height = lines.length * LINE_HEIGHT + (label.plate ? 4 : 0);

    const points = candidates(width, height);
    const order = [this.#earlierPlaces.get(label.key) ?? 0, ...points.keys()];
    const free = order.filter((index) => this.room.isFree(points[index], width, height));
    const place =
      free.find((index) => !shy || this.#lines.isFree(points[index], width, height)) ?? free.at(0);
    if (place === undefined) return false;
    this.#places.set(label.key, place);
    this.room.take(points[place], width, height);

    const [x, y] = points[place];
    if (label.plate) {
      context.beginPath();
      context.roundRect(x - width / 2, y - height / 2, width, height, lines.length > 1 ? 6 : 9);
      context.fillStyle = palette.surface;
      context.fill();
      stroke(context, { color: `${label.color}70` });
    }
    Object.assign(context, { textAlign: "center", textBaseline: "alphabetic", lineWidth: 4 });
    context.strokeStyle = `${palette.canvas}e0`;
    lines.forEach((text, line) => {
      const baseline = y + (line - (lines.length - 1) / 2) * LINE_HEIGHT + 4;
      context.font = fontOf(line);
      context.fillStyle = line === 0 ? label.color : palette.textMuted;
      if (!label.plate) context.strokeText(text, x, baseline);
      context.fillText(text, x, baseline);
    });
    return true;
  }
}
