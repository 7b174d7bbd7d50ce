// The walls of a text map. A straight row of cells is named by the segment through their middles, from edge to edge.
import type { Point } from "../../../../../wasm/src/types/scenario.ts";
import { directionOf, distance, leftOf, plus, SAME, type Segment } from "./geometry.ts";

/** As a scenario has it, or as the core shows it, where every solid cell is `#`. */
export interface Grid {
  cell?: number;
  origin?: Point;
  rows: string[];
}

/** A door goes through a wall of up to this many cells. Anything thicker is a mass of rock. */
const THICKEST_WALL = 8;

export const cellSize = ({ cell = 100 }: Grid): number => cell;

/** The column and the row, with their fractions. */
function placeIn(grid: Grid, [x, y]: Point): Point {
  const [left, top] = grid.origin ?? [0, 0];
  return [(x - left) / cellSize(grid), (top - y) / cellSize(grid)];
}

function middleOfCell(grid: Grid, point: Point): Point {
  const [column, row] = placeIn(grid, point).map(Math.floor);
  return plus(grid.origin ?? [0, 0], [column + 0.5, -row - 0.5], cellSize(grid));
}

/** `shown` is the core's view of the grid. */
export function isSolid(shown: Grid, point: Point): boolean {
  const [column, row] = placeIn(shown, point).map(Math.floor);
  return shown.rows[row]?.[column] === "#";
}

/** The middles of the cells that a segment passes through. One that it only grazes does not count. */
export function cellsUnder(grid: Grid, segment: Segment): Point[] {
  const size = cellSize(grid);
  const found = new Map<string, Point>();
  for (let reach = size / 8; reach < distance(...segment); reach += size / 4) {
    const point = plus(segment[0], directionOf(segment), reach);
    const middle = middleOfCell(grid, point);
    const isInside = [0, 1].every((axis) => Math.abs(point[axis] - middle[axis]) < size / 2 - SAME / 4);
    if (isInside) found.set(`${middle}`, middle);
  }
  return [...found.values()];
}

/** Makes cells solid or floor. The grid grows to hold a solid one. */
export function withCells<T extends Grid>(grid: T, middles: Point[], solid: boolean): T {
  const cells = middles.map((middle) => placeIn(grid, middle).map(Math.floor));
  const rows = grid.rows.map((row) => [...row]);
  const reach = (axis: 0 | 1, size: number) => {
    const taken = solid ? cells.map((cell) => cell[axis]) : [];
    return [Math.min(0, ...taken), Math.max(size - 1, ...taken) + 1];
  };
  const [[left, right], [top, bottom]] = [reach(0, rows[0]?.length ?? 0), reach(1, rows.length)];
  const grown = Array.from({ length: bottom - top }, (_, row) =>
    Array.from({ length: right - left }, (_, column) => rows[row + top]?.[column + left] ?? "."),
  );
  for (const [column, row] of cells) {
    if (grown[row - top]?.[column - left]) grown[row - top][column - left] = solid ? "#" : ".";
  }
  const moved =
    left < 0 || top < 0 ? { origin: plus(grid.origin ?? [0, 0], [left, -top], cellSize(grid)) } : {};
  return { ...grid, ...moved, rows: grown.map((row) => row.join("")) };
}

/** How many cells in a row pass the test, from the one after `middle` on. */
function countFrom(middle: Point, stride: Point, test: (middle: Point) => boolean): number {
  let count = 0;
  while (test(plus(middle, stride, count + 1))) count++;
  return count;
}

/** One cell along the wall at `middle`, which runs the way in which it is longer. */
function strideAt(shown: Grid, middle: Point, isWall: (middle: Point) => boolean): Point {
  const size = cellSize(shown);
  const extent = (stride: Point) =>
    countFrom(middle, stride, isWall) + countFrom(middle, plus([0, 0], stride, -1), isWall);
  return extent([size, 0]) >= extent([0, size]) ? [size, 0] : [0, size];
}

/** The straight wall at a point, doors included, up to where it ends or meets another. */
export function wallOfCellsAt(shown: Grid, doors: Segment[], point: Point): Segment | undefined {
  if (!isSolid(shown, point)) return undefined;
  const inDoors = new Set(doors.flatMap((door) => cellsUnder(shown, door)).map(String));
  const isWall = (at: Point) => isSolid(shown, at) || inDoors.has(`${middleOfCell(shown, at)}`);
  const middle = middleOfCell(shown, point);
  const stride = strideAt(shown, middle, isWall);
  const isPlain = (at: Point) =>
    isWall(at) && [1, -1].every((side) => !isWall(plus(at, leftOf(stride), side)));
  const end = (sign: number) => {
    const count = isPlain(middle) ? countFrom(middle, plus([0, 0], stride, sign), isPlain) : 0;
    return plus(middle, stride, sign * (count + 0.5));
  };
  return [end(-1), end(1)];
}

/** The whole cells at a point of a wall that make a doorway at least `width` wide. */
export function doorwayAt(shown: Grid, point: Point, width: number): Segment | undefined {
  if (!isSolid(shown, point)) return undefined;
  const middle = middleOfCell(shown, point);
  const stride = strideAt(shown, middle, (at) => isSolid(shown, at));
  const count = Math.ceil(width / cellSize(shown));
  const start = plus(middle, stride, -0.5 - Math.floor((count - 1) / 2));
  return [start, plus(start, stride, count)];
}

/** The solid cells in front of a door and behind it, where it stands in a wall that is several cells thick. */
export function cellsBehind(shown: Grid, door: Segment): Point[] {
  const across = plus([0, 0], leftOf(directionOf(door)), cellSize(shown));
  return cellsUnder(shown, door).flatMap((middle) =>
    [across, plus([0, 0], across, -1)].flatMap((stride) => {
      const count = countFrom(middle, stride, (at) => isSolid(shown, at));
      return Array.from({ length: count < THICKEST_WALL ? count : 0 }, (_, index) =>
        plus(middle, stride, index + 1),
      );
    }),
  );
}

/** The middles of the two cells just beyond a segment's ends. */
export function cellsAtEnds(grid: Grid, segment: Segment): Point[] {
  const way = directionOf(segment);
  return [plus(segment[0], way, -cellSize(grid) / 2), plus(segment[1], way, cellSize(grid) / 2)];
}

export const standsInCells = (shown: Grid, door: Segment): boolean =>
  cellsAtEnds(shown, door).every((end) => isSolid(shown, end));
