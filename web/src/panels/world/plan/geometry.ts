import type { Point } from "../../../../../wasm/src/types/scenario.ts";

export type Segment = [Point, Point];

/** A wall or a door, as far as its shape goes. */
export interface Line {
  points: Point[];
  closed?: boolean;
}

/** Points nearer than this many centimetres count as one. The tools round to whole centimetres. */
export const SAME = 1;

export const plus = (a: Point, b: Point, times = 1): Point => [a[0] + b[0] * times, a[1] + b[1] * times];
export const minus = (a: Point, b: Point): Point => plus(a, b, -1);
export const dot = (a: Point, b: Point): number => a[0] * b[0] + a[1] * b[1];
export const distance = (a: Point, b: Point): number => Math.hypot(...minus(a, b));
export const isSame = (a: Point, b: Point): boolean => distance(a, b) < SAME;
export const middleOf = ([a, b]: Segment): Point => plus(a, minus(b, a), 0.5);
export const leftOf = ([x, y]: Point): Point => [-y, x];

/** The unit vector along a segment. */
export function directionOf([from, to]: Segment): Point {
  return plus([0, 0], minus(to, from), 1 / distance(from, to));
}

/** Adding 0 turns -0 into 0, which would otherwise show in the scenario. */
export const roundTo = (step: number, [x, y]: Point): Point => [
  Math.round(x / step) * step + 0,
  Math.round(y / step) * step + 0,
];

export function segmentsOf({ points, closed }: Line): Segment[] {
  const all = closed ? [...points, points[0]] : points;
  return all
    .slice(1)
    .map((point, index): Segment => [all[index], point])
    .filter(([from, to]) => distance(from, to) > 0);
}

/** How far along a segment's line a point is from its start. */
export const along = (segment: Segment, point: Point): number =>
  dot(minus(point, segment[0]), directionOf(segment));

export function nearestOn(segment: Segment, point: Point): Point {
  const reach = Math.min(Math.max(along(segment, point), 0), distance(...segment));
  return plus(segment[0], directionOf(segment), reach);
}

export const isOn = (segment: Segment, point: Point): boolean => isSame(nearestOn(segment, point), point);

export function isInLineWith(segment: Segment, point: Point): boolean {
  return Math.abs(dot(minus(point, segment[0]), leftOf(directionOf(segment)))) < 2 * SAME;
}

/** Whether a point is inside the rectangle of `cornersOf`. */
export function isWithin(segment: Segment, reach: number, point: Point): boolean {
  const [ahead, aside] = [along(segment, point), dot(minus(point, segment[0]), leftOf(directionOf(segment)))];
  return Math.abs(aside) < reach && ahead > -reach && ahead < distance(...segment) + reach;
}

/** The item with the least measure, if that is at most `limit`. Of equal ones it is the first. */
export function nearest<T>(items: Iterable<T>, limit: number, measure: (item: T) => number): T | undefined {
  let best: T | undefined;
  let least = Infinity;
  for (const item of items) {
    const size = measure(item);
    if (size <= limit && size < least) [best, least] = [item, size];
  }
  return best;
}

/** The corners of the rectangle that a segment fills when it reaches `reach` beyond itself on all sides. */
export function cornersOf(segment: Segment, reach: number): Point[] {
  const way = directionOf(segment);
  const [back, front] = [plus(segment[0], way, -reach), plus(segment[1], way, reach)];
  const side = leftOf(way);
  return [
    plus(back, side, -reach),
    plus(front, side, -reach),
    plus(front, side, reach),
    plus(back, side, reach),
  ];
}
