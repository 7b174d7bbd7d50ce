// Each edit takes a scenario and gives a new one, for `Session.edit`.
import type { Point, Scenario, ScenarioCall } from "../../../../../wasm/src/types/scenario.ts";
import {
  along,
  distance,
  isInLineWith,
  isOn,
  isSame,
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

/** A plan with nothing left in it goes altogether, so that the scenario is as it was before it had one. */
export const changePlan =
  (change: (walls: Wall[], doors: Door[]) => Plan): Change =>
  ({ plan: old, ...rest }) => {
    const plan = { ...old, ...change(old?.walls ?? [], old?.doors ?? []) };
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

export const addDoor =
  (points: Segment): Change =>
  (scenario) =>
    changePlan((_, doors) => {
      const taken = new Set(doors.map(({ name }) => name.toLowerCase()));
      let number = 1;
      while (taken.has(`door${number}`)) number++;
      return { doors: [...doors, { name: `Door${number}`, points }] };
    })(cutWalls(points)(scenario));

function isAbout({ call, args }: ScenarioCall, door: Door | undefined): boolean {
  return /^[GS]etDoor$/.test(call) && `${args?.[0]}`.trim().toLowerCase() === door?.name.toLowerCase();
}

/** The scenario's calls follow a door's new name. Without `change`, they go with the door. */
export const changeDoor =
  (index: number, change?: Partial<Door>): Change =>
  (scenario) => {
    const door = scenario.plan?.doors?.[index];
    const calls = scenario.calls?.flatMap((call) => {
      if (!isAbout(call, door)) return [call];
      return change
        ? [{ ...call, args: [change.name ?? door?.name ?? "", ...(call.args ?? []).slice(1)] }]
        : [];
    });
    return changePlan((_, doors) => ({
      doors: doors.flatMap((each) => (each !== door ? [each] : change ? [{ ...each, ...change }] : [])),
    }))({ ...scenario, calls });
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

export const movePoints = (isHeld: (point: Point) => boolean, by: Point): Change =>
  changePlan((walls, doors) => ({
    walls: walls.map((wall) => shifted(wall, isHeld, by)),
    doors: doors.map((door) => shifted(door, isHeld, by)),
  }));

/** The rows of a text map. It may have the header of a Moving AI map, and rows whose trailing spaces were lost. */
export function rowsOf(text: string): string[] {
  const lines = text.split(/\r\n|\r|\n/).map((line) => [...line.trimEnd()]);
  const header = lines.findIndex((line) => line.join("").trim() === "map");
  const rows = lines.slice(header + 1);
  while (rows[0]?.length === 0) rows.shift();
  while (rows.at(-1)?.length === 0) rows.pop();
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  return rows.map((row) => row.join("") + ".".repeat(width - row.length));
}
