// Each edit takes a scenario and gives a new one, for `Session.edit`.
import type { Point, Scenario, ScenarioCall } from "../../../../../wasm/src/types/scenario.ts";
import {
  cellSize,
  cellsAtEnds,
  cellsBehind,
  cellsUnder,
  type Grid,
  isSolid,
  standsInCells,
  withCells,
} from "./cells.ts";
import {
  along,
  directionOf,
  distance,
  isInLineWith,
  isOn,
  isSame,
  isWithin,
  type Line,
  plus,
  SAME,
  type Segment,
  segmentsOf,
} from "./geometry.ts";

export type Plan = NonNullable<Scenario["plan"]>;
export type Wall = NonNullable<Plan["walls"]>[number];
export type Door = NonNullable<Plan["doors"]>[number];
export type Change = (scenario: Scenario) => Scenario;

const DEFAULT_RADIUS = 30;
const DEFAULT_THICKNESS = 10;
/** A doorway is searched for a free point at every so many centimetres. */
const PROBE_SPACING = 2;

/** Whether a walker's middle fits anywhere along a door, between walls that are grown by its radius (N3). */
function isPassable(door: Door, { walls = [], radius = DEFAULT_RADIUS }: Plan): boolean {
  return segmentsOf(door).some((leaf) => {
    const length = distance(...leaf);
    const solids = walls.flatMap((wall) => {
      const reach = radius + (wall.thickness ?? DEFAULT_THICKNESS) / 2;
      const isNear = (segment: Segment) => isWithin(segment, length + reach, leaf[0]);
      return segmentsOf(wall)
        .filter(isNear)
        .map((segment) => ({ segment, reach }));
    });
    for (let at = 0; at < length; at += Math.max(PROBE_SPACING, length / 500)) {
      const point = plus(leaf[0], directionOf(leaf), at);
      if (!solids.some(({ segment, reach }) => isWithin(segment, reach, point))) return true;
    }
    return false;
  });
}

/**
 * Cuts each door's gap out of whatever an edit has brought onto it. A wall across a doorway cannot be cut back without
 * a leak, so that edit is refused. What the edit did not touch stays as it was written.
 */
function keepDoorsOpen(old: Plan, plan: Plan): Plan {
  const untouched = new Set<unknown>([...(old.walls ?? []), ...(old.doors ?? []), old.grid]);
  let { walls, grid } = plan;
  for (const door of plan.doors ?? []) {
    const meets = (part: unknown) => !untouched.has(door) || !untouched.has(part);
    for (const gap of segmentsOf(door)) {
      walls = walls?.flatMap((wall) => (meets(wall) ? cut(wall, gap) : wall));
      if (grid && meets(plan.grid)) grid = withCells(grid, cellsUnder(grid, gap), false);
    }
  }
  const kept = { ...plan, ...(walls && { walls }), ...(grid && { grid }) };
  for (const door of plan.doors ?? []) {
    const before = old.doors?.find(({ name }) => name === door.name);
    if (before && !isPassable(door, kept) && isPassable(before, old))
      throw new Error(`It would leave no way through ${door.name}. Move or delete the door first.`);
  }
  return kept;
}

/** A plan with nothing left in it goes altogether, so that the scenario is as it was before it had one. */
export const changePlan =
  (change: (walls: Wall[], doors: Door[], grid: Plan["grid"]) => Plan): Change =>
  ({ plan: old, ...rest }) => {
    const plan = keepDoorsOpen(old ?? {}, {
      ...old,
      ...change(old?.walls ?? [], old?.doors ?? [], old?.grid),
    });
    const isEmpty = Object.values(plan).every(
      (part) => part === undefined || (Array.isArray(part) && part.length === 0),
    );
    return isEmpty ? rest : { ...rest, plan };
  };

export const linesOf = ({ plan }: Scenario): Line[] => [...(plan?.doors ?? []), ...(plan?.walls ?? [])];

/** A segment that starts where the last wall ended becomes part of it. */
export const addWall = ([from, to]: Segment): Change =>
  changePlan((walls) => {
    const last = walls.at(-1);
    const shouldContinue =
      last && Object.keys(last).length === 1 && isSame(last.points[last.points.length - 1], from);
    return {
      walls: shouldContinue
        ? [...walls.slice(0, -1), { points: [...last.points, to] }]
        : [...walls, { points: [from, to] }],
    };
  });

export const roomBetween = ([a, b]: Segment): Wall => ({
  points: [a, [b[0], a[1]], b, [a[0], b[1]]],
  closed: true,
});

export const addRoom = (corners: Segment): Change =>
  changePlan((walls) => ({ walls: [...walls, roomBetween(corners)] }));

/** What is left of a segment once a stretch of the same line is taken out. */
function remainsOf(segment: Segment, gap: Segment): Segment[] {
  if (!gap.every((end) => isInLineWith(segment, end))) return [segment];
  const [near, far] = [...gap].sort((a, b) => along(segment, a) - along(segment, b));
  const [start, end, length] = [along(segment, near), along(segment, far), distance(...segment)];
  if (end < SAME || start > length - SAME) return [segment];
  const remains: Segment[] = [];
  if (start >= SAME) remains.push([segment[0], near]);
  if (end <= length - SAME) remains.push([far, segment[1]]);
  return remains;
}

function cut(wall: Wall, gap: Segment): Wall[] {
  const segments = segmentsOf(wall);
  const remains = segments.flatMap((segment) => remainsOf(segment, gap));
  if (remains.length === segments.length && remains.every((segment, index) => segment === segments[index]))
    return [wall];
  const runs: Point[][] = [];
  for (const [from, to] of remains) {
    const run = runs.at(-1);
    if (run?.at(-1) === from) run.push(to);
    else runs.push([from, to]);
  }
  if (runs.length > 1 && runs.at(-1)?.at(-1) === runs[0][0])
    runs[0] = [...(runs.pop() ?? []), ...runs[0].slice(1)];
  const { closed: _, ...style } = wall;
  return runs.map((points) => ({ ...style, points }));
}

/** Rooms side by side each have their own wall there, so the gap goes through every wall along it. */
export const cutWalls = (gap: Segment): Change =>
  changePlan((walls) => ({ walls: walls.flatMap((wall) => cut(wall, gap)) }));

export const clearCells = (wall: Segment): Change =>
  changePlan((_, __, grid) => ({ grid: grid && withCells(grid, cellsUnder(grid, wall), false) }));

/** `shown` is the core's view of the grid, if there is one. */
export const addDoor = (points: Segment, shown?: Grid | null): Change =>
  changePlan((_, doors, grid) => {
    const taken = new Set(doors.map(({ name }) => name.toLowerCase()));
    let number = 1;
    while (taken.has(`door${number}`)) number++;
    const opened = grid && shown ? { grid: withCells(grid, cellsBehind(shown, points), false) } : {};
    return { doors: [...doors, { name: `Door${number}`, points }], ...opened };
  });

function isAbout({ call, args }: ScenarioCall, door: Door | undefined): boolean {
  return /^[GS]etDoor$/.test(call) && `${args?.[0]}`.trim().toLowerCase() === door?.name.toLowerCase();
}

export const changeDoor = (index: number, change: Partial<Omit<Door, "name">>): Change =>
  changePlan((_, doors) => ({
    doors: doors.map((door, at) => (at === index ? { ...door, ...change } : door)),
  }));

/** The calls on a door go with it. */
export const removeDoor =
  (index: number): Change =>
  (scenario) => {
    const calls = scenario.calls?.filter((call) => !isAbout(call, scenario.plan?.doors?.[index]));
    return changePlan((_, doors) => ({ doors: doors.toSpliced(index, 1) }))({ ...scenario, calls });
  };

export const changeWall = (index: number, change: Partial<Wall>): Change =>
  changePlan((walls) => ({ walls: walls.map((wall, at) => (at === index ? { ...wall, ...change } : wall)) }));

/** The segment, with all that carry straight on from it: the whole side of a house, doors included. */
export function straightRun(lines: Line[], first: Segment): Segment[] {
  const rest = new Set(
    lines.flatMap(segmentsOf).filter((segment) => segment.every((end) => isInLineWith(first, end))),
  );
  const run = [first];
  for (const known of run) {
    for (const segment of rest) {
      if (!segment.some((end) => isOn(known, end)) && !isOn(segment, known[0])) continue;
      run.push(segment);
      rest.delete(segment);
    }
  }
  return run;
}

/** Moves every point that is held. Whatever meets there stays joined, and a line that shrinks to a point stays put. */
export function shifted<T extends Line>(line: T, isHeld: (point: Point) => boolean, by: Point): T {
  if (!line.points.some(isHeld)) return line;
  const moved = { ...line, points: line.points.map((point) => (isHeld(point) ? plus(point, by) : point)) };
  return segmentsOf(moved).length > 0 ? moved : line;
}

const shiftAll = (walls: Wall[], doors: Door[], isHeld: (point: Point) => boolean, by: Point) => ({
  walls: walls.map((wall) => shifted(wall, isHeld, by)),
  doors: doors.map((door) => shifted(door, isHeld, by)),
});

export const movePoints = (isHeld: (point: Point) => boolean, by: Point): Change =>
  changePlan((walls, doors) => shiftAll(walls, doors, isHeld, by));

/** The wall closes behind the door, whether it is drawn or made of cells. */
export const slideDoor = (door: Segment, by: Point, shown?: Grid | null): Change =>
  changePlan((walls, doors, grid) => {
    const moved = shiftAll(walls, doors, (point) => isOn(door, point), by);
    if (!grid || !shown || !standsInCells(shown, door)) return moved;
    const behind = cellsBehind(shown, [plus(door[0], by), plus(door[1], by)]);
    return { ...moved, grid: withCells(withCells(grid, cellsUnder(grid, door), true), behind, false) };
  });

/** Moves a wall of cells with its doors, by whole cells. The walls that it meets grow to stay joined to it. */
export const moveCells = (wall: Segment, by: Point, shown: Grid): Change =>
  changePlan((walls, doors, grid) => {
    if (!grid) return {};
    const cells = cellsUnder(grid, wall);
    const strides = Math.round(distance([0, 0], by) / cellSize(grid));
    const joints = cells.length > 1 ? cellsAtEnds(grid, wall).filter((end) => isSolid(shown, end)) : [];
    const grown = joints.flatMap((end) =>
      Array.from({ length: strides }, (_, n) => plus(end, by, (n + 1) / strides)),
    );
    const solid = [...cells.map((cell) => plus(cell, by)), ...grown];
    return {
      ...shiftAll(walls, doors, (point) => isOn(wall, point), by),
      grid: withCells(withCells(grid, cells, false), solid, true),
    };
  });
