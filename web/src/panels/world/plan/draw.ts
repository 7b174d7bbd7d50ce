import type { Point } from "../../../../../wasm/src/types/scenario.ts";
import type { PlanView, Surroundings } from "../../../../../wasm/src/types/views.ts";
import { fillCircle, stroke, strokeCircle, strokeLine } from "../../../canvas/shapes.ts";
import type { Bounds } from "../../../canvas/viewport.ts";
import type { Scene } from "../scene.ts";
import {
  cornersOf,
  directionOf,
  distance,
  isWithin,
  leftOf,
  middleOf,
  plus,
  SAME,
  type Segment,
  segmentsOf,
} from "./geometry.ts";

/** A door narrower than this many pixels has no swing, padlock or name. */
const DETAILED_DOOR = 18;
/** The open ground round a plan is cut to a square this large, which a canvas can still draw exactly. */
const FAR = 1e6;

interface Shapes {
  opaque: Path2D;
  cells: Path2D;
  /** Fences and windows. */
  seeThrough: Path2D;
  /** Everything, grown by the plan's radius. */
  clearance: Path2D;
}

const shapesOfPlans = new WeakMap<PlanView, Shapes>();

export function addPolygon(path: Path2D, points: Point[]): void {
  path.moveTo(...points[0]);
  for (const point of points) path.lineTo(...point);
  path.lineTo(...points[0]); // `closePath` takes longer the more the path already holds.
}

/** In the plan's own coordinates, so that they are made once however the camera moves. */
function shapesOf(plan: PlanView): Shapes {
  const known = shapesOfPlans.get(plan);
  if (known) return known;
  const shapes = {
    opaque: new Path2D(),
    cells: new Path2D(),
    seeThrough: new Path2D(),
    clearance: new Path2D(),
  };
  for (const wall of plan.walls) {
    for (const segment of segmentsOf(wall)) {
      addPolygon(
        wall.blocksSight ? shapes.opaque : shapes.seeThrough,
        cornersOf(segment, wall.thickness / 2),
      );
      addPolygon(shapes.clearance, cornersOf(segment, wall.thickness / 2 + plan.radius));
    }
  }
  plan.grid?.rows.forEach((row, index) => {
    const { cell = 0, origin = [0, 0] } = plan.grid ?? {};
    for (const run of row.matchAll(/#+/g)) {
      const [x, y, width] = [
        origin[0] + run.index * cell,
        origin[1] - (index + 1) * cell,
        run[0].length * cell,
      ];
      shapes.cells.rect(x, y, width, cell);
      shapes.clearance.rect(
        x - plan.radius,
        y - plan.radius,
        width + 2 * plan.radius,
        cell + 2 * plan.radius,
      );
    }
  });
  shapesOfPlans.set(plan, shapes);
  return shapes;
}

export function addPlanTo(bounds: Bounds, { walls, doors, grid }: PlanView): void {
  for (const { points } of [...walls, ...doors]) for (const point of points) bounds.add(...point);
  if (!grid?.rows[0]) return;
  bounds.add(...grid.origin);
  bounds.add(...plus(grid.origin, [grid.rows[0].length, -grid.rows.length], grid.cell));
}

/** Runs `paint` with the canvas in the plan's coordinates. It is given the size of a pixel there. */
function onPlane({ context, view }: Scene, paint: (pixel: number) => void): void {
  context.save();
  context.transform(view.scale, 0, 0, -view.scale, view.x(0), view.y(0));
  paint(1 / view.scale);
  context.restore();
}

/** The strip along the walls that walkers keep out of. It shows whether a gap is wide enough. */
export function drawClearance(scene: Scene): void {
  const { context, palette, plan } = scene;
  context.fillStyle = `${palette.faint}26`;
  if (plan) onPlane(scene, () => context.fill(shapesOf(plan).clearance));
}

export function drawWalls(scene: Scene, plan: PlanView): void {
  const { context, palette } = scene;
  const { opaque, cells, seeThrough } = shapesOf(plan);
  onPlane(scene, (pixel) => {
    Object.assign(context, { lineWidth: pixel, lineJoin: "miter" });
    context.fillStyle = context.strokeStyle = palette.borderStrong;
    context.fill(seeThrough);
    context.stroke(seeThrough);
    context.fillStyle = `${palette.wall}80`;
    context.fill(cells);
    context.fillStyle = context.strokeStyle = palette.wall;
    context.fill(opaque);
    // Keeps thin walls in sight from afar.
    context.stroke(opaque);
  });
}

function drawPadlock({ context, palette }: Scene, [x, y]: Point): void {
  fillCircle(context, [x, y], 9, palette.hostile);
  context.fillStyle = palette.canvas;
  context.fillRect(x - 4, y - 1, 8, 6);
  context.beginPath();
  context.arc(x, y - 2, 2.6, Math.PI * 0.9, Math.PI * 2.1);
  stroke(context, { color: palette.canvas, width: 1.5 });
}

/** As on a builder's plan: the leaf stands open at its hinge, with the arc that it sweeps. */
function drawSwing({ context, palette }: Scene, [hinge, latch]: Segment, color: string): void {
  const way = directionOf([hinge, latch]);
  const radius = distance(hinge, latch);
  const angle = Math.atan2(way[1], way[0]);
  context.beginPath();
  context.moveTo(...hinge);
  context.arc(...hinge, radius, angle, angle + Math.PI / 2);
  context.fillStyle = `${palette.faint}14`;
  context.fill();
  stroke(context, { color: `${palette.faint}a0`, dash: [2, 3] });
  strokeLine(context, hinge, plus(hinge, leftOf(way), radius), { color, width: 2 });
}

/** People open a door as they go (N4). At a locked one, those without a key are kept a whole radius away. */
function isBeingPassed(
  { frame: { entities }, projection }: Scene,
  door: PlanView["doors"][number],
  radius: number,
) {
  const reach = door.thickness / 2 + radius - SAME;
  return segmentsOf(door).some((leaf) =>
    projection.visible.some((index) => isWithin(leaf, reach, [entities.x[index], entities.y[index]])),
  );
}

export function drawDoors(scene: Scene, plan: PlanView): void {
  const { context, view, palette, labels, captions } = scene;
  plan.doors.forEach((door, index) => {
    const state = scene.doors[index] ?? door.state;
    const color = { Open: palette.textMuted, Closed: palette.neutral, Locked: palette.hostile }[state];
    const leaves = segmentsOf(door).map(([from, to]): Segment => [view.toScreen(from), view.toScreen(to)]);
    const [middle, span] = [middleOf(leaves[0]), distance(...leaves[0])];
    if (leaves.length === 1 && !view.shows(...middle, 2 * span)) return;
    const detailed = span >= DETAILED_DOOR;
    const standsOpen = state === "Open" || isBeingPassed(scene, door, plan.radius);
    for (const leaf of leaves) {
      if (standsOpen && detailed) drawSwing(scene, leaf, color);
      else
        strokeLine(context, ...leaf, {
          color,
          width: standsOpen ? 1 : Math.max(door.thickness * view.scale, 3.5),
        });
    }
    if (!detailed) return;
    if (state === "Locked" && !standsOpen) drawPadlock(scene, middle);
    if (state === "Open" && index !== scene.hoveredDoor) return;
    const lines = [door.name, state.toLowerCase()];
    captions.push(() => labels.beside(middle, 10, { key: `door ${door.name}`, lines, color }));
  });
}

/** Lights what the selection can see. */
export function drawSight(scene: Scene, eye: Point, { sight }: Surroundings): void {
  const { context, palette, view } = scene;
  const lit = new Path2D();
  for (let index = 0; index < sight.length; index += 2)
    addPolygon(lit, [eye, sight[index], sight[index + 1]]);
  const glow = context.createRadialGradient(
    ...eye,
    0,
    ...eye,
    (0.8 * Math.max(view.width, view.height)) / view.scale,
  );
  glow.addColorStop(0, `${palette.spark}2b`);
  glow.addColorStop(1, `${palette.spark}0d`);
  context.fillStyle = glow;
  onPlane(scene, () => context.fill(lit));
}

/** Hatches the floor that the selection cannot reach. */
export function drawOutOfReach(scene: Scene, { outOfReach }: Surroundings): void {
  if (outOfReach.length === 0) return;
  const { context, palette, view } = scene;
  const near = (coordinate: number) =>
    Math.abs(coordinate) > 1e9 ? Math.sign(coordinate) * FAR : coordinate;
  const area = new Path2D();
  for (const outline of outOfReach)
    addPolygon(
      area,
      outline.map(([x, y]) => view.toScreen([near(x), near(y)])),
    );
  context.save();
  context.clip(area, "evenodd");
  context.beginPath();
  for (let x = -view.height; x < view.width; x += 10) {
    context.moveTo(x, view.height);
    context.lineTo(x + view.height, 0);
  }
  stroke(context, { color: `${palette.hostile}38` });
  context.restore();
}

/** The way that the selection has yet to go, or the place that it cannot get to. */
export function drawRoute(scene: Scene, { path, obstruction }: Surroundings): void {
  const { context, palette, view, labels, captions } = scene;
  const points = [scene.projection.at(scene.selected), ...path.map((point) => view.toScreen(point))];
  context.beginPath();
  for (const point of points) context.lineTo(...point);
  stroke(context, { color: `${palette.accent}30`, width: 7 });
  stroke(context, { color: palette.accent, width: 2 });
  for (const point of points.slice(1)) fillCircle(context, point, 3, palette.accent);
  if (!obstruction) return;

  const goal = view.toScreen(obstruction.goal);
  const { doors } = obstruction;
  strokeCircle(context, goal, scene.projection.radius + 7, {
    color: palette.hostile,
    width: 1.5,
    dash: [3, 4],
  });
  const why = doors.length === 0 ? "walls close the way" : `locked: ${doors.join(", ")}`;
  const label = { key: "no path", lines: ["no path", why], color: palette.hostile, plate: true };
  captions.unshift(() => labels.beside(goal, scene.projection.radius + 8, label));
}
