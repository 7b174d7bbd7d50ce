import type { Point } from "../../../../../wasm/src/types/scenario.ts";
import type { Session } from "../../../session/session.ts";
import type { Viewer } from "../../../session/viewer.ts";
import { roundStep } from "../../../ui/format.ts";
import type { Hit } from "../tools/tool.ts";
import { linesOf } from "./edits.ts";
import { distance, type Line, nearest, nearestOn, roundTo, type Segment, segmentsOf } from "./geometry.ts";

/** The grid that points snap to has squares of at least this many pixels. */
const SNAP_PIXELS = 16;
/** A wall is thin, so it is picked from this many pixels further away than an entity. */
const EXTRA_PIXELS = 5;

const NEXT_STATE = { Open: "Closed", Closed: "Locked", Locked: "Open" } as const;

export interface Picked {
  /** In the list of walls, or of doors. */
  index: number;
  segment: Segment;
}

/** How near something must be to be picked, in centimetres. */
export const reachOf = ({ reach, view }: Hit): number => (reach + EXTRA_PIXELS) / view.scale;

export const snapStepOf = ({ view }: Hit): number => Math.max(roundStep(SNAP_PIXELS / view.scale), 1);

export function lineAt(lines: (Line & { thickness?: number })[] | undefined, hit: Hit): Picked | undefined {
  const all = (lines ?? []).flatMap((line, index) => segmentsOf(line).map((segment) => ({ index, segment })));
  return nearest(
    all,
    reachOf(hit),
    ({ index, segment }) =>
      distance(nearestOn(segment, hit.point), hit.point) - (lines?.[index].thickness ?? 0) / 2,
  );
}

export const doorAt = ({ cursor }: Viewer, hit: Hit): Picked | undefined =>
  lineAt(cursor.plan.peek()?.doors, hit);

/** The end of a wall or a door that is under the pointer, other than those that are being moved. */
export function cornerAt(session: Viewer, hit: Hit, isHeld?: (point: Point) => boolean): Point | undefined {
  const corners = linesOf(session.scenario.peek() ?? {}).flatMap(({ points }) => points);
  return nearest(corners, reachOf(hit), (corner) =>
    isHeld?.(corner) ? Infinity : distance(corner, hit.point),
  );
}

/** To a corner if one is near, and otherwise to the grid. */
export function snapped(session: Viewer, hit: Hit, isHeld?: (point: Point) => boolean): Point {
  return cornerAt(session, hit, isHeld) ?? roundTo(snapStepOf(hit), hit.point);
}

const nextStateOf = ({ cursor }: Viewer, door: number) => NEXT_STATE[cursor.doors.peek()[door] ?? "Open"];

/** Closes an open door, locks a closed one and opens a locked one, at the time cursor. */
export function cycleDoorAt(session: Session, hit: Hit): Promise<unknown> | undefined {
  const door = doorAt(session, hit);
  const name = door && session.cursor.plan.peek()?.doors[door.index].name;
  return name ? session.callAndReport("SetDoor", [name, nextStateOf(session, door.index)]) : undefined;
}
