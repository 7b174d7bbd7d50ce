import type { Point } from "../../../../wasm/src/types/scenario.ts";
import { fillCircle, font, stroke, strokeCircle, TURN } from "../../canvas/shapes.ts";
import { addPolygon } from "./plan/draw.ts";
import type { Scene } from "./scene.ts";

export const ROUTE_POINT_RADIUS = 4;

/** Runs `draw` so that nothing shows where walls hide it from the eye. Without `visible`, nothing is hidden. */
export function withinSight(scene: Scene, eye: Point, visible: Point[] | null, draw: () => void): void {
  const { context, view } = scene;
  context.save();
  if (visible) {
    const lit = new Path2D();
    for (let index = 0; index < visible.length; index += 2)
      addPolygon(
        lit,
        [eye, visible[index], visible[index + 1]].map((point) => view.toScreen(point)),
      );
    context.clip(lit);
  }
  draw();
  context.restore();
}

/** `facing` and `angle` are in degrees, and the rest in pixels. */
export function traceCone(
  context: CanvasRenderingContext2D,
  [x, y]: Point,
  length: number,
  facing: number,
  angle: number,
): void {
  // The canvas's y runs down, so its angles run the other way.
  const [ahead, aside] = [-facing, Math.min(angle, 180)].map((degrees) => (degrees * TURN) / 360);
  if (angle < 180) context.moveTo(x, y);
  context.arc(x, y, length, ahead - aside, ahead + aside);
  context.closePath();
}

/** A cone is red while its owner sees someone, and amber while he searches. */
export function drawCones(scene: Scene): void {
  const { context, view, palette, frame, details } = scene;
  for (const { entity, position, facing, range, angle, seesSomeone, lastSeen, visible } of frame.watchers) {
    const [eye, length] = [view.toScreen(position), range * view.scale];
    if (length <= 0 || !view.shows(...eye, length)) continue;
    const color = seesSomeone ? palette.hostile : lastSeen ? palette.spark : palette.series[0];
    const strong = entity === details?.id || seesSomeone;
    const glow = context.createRadialGradient(...eye, 0, ...eye, length);
    glow.addColorStop(0, `${color}${strong ? "55" : "3c"}`);
    glow.addColorStop(1, `${color}${strong ? "22" : "14"}`);
    withinSight(scene, position, visible, () => {
      context.beginPath();
      traceCone(context, eye, length, facing, angle);
      context.fillStyle = glow;
      context.fill();
      stroke(context, { color: `${color}${strong ? "90" : "48"}` });
    });
  }
}

/** `points` are on the canvas. A route that is `numbered` shows the order in which they are walked. */
export function drawLoop(
  { context, palette }: Scene,
  points: Point[],
  color: string,
  numbered: boolean,
): void {
  context.beginPath();
  for (const point of points) context.lineTo(...point);
  if (points.length > 2) context.closePath();
  stroke(context, {
    color: `${color}${numbered ? "e0" : "70"}`,
    width: numbered ? 1.75 : 1.25,
    dash: [6, 5],
  });
  points.forEach((point, index) => {
    const radius = numbered ? 2 * ROUTE_POINT_RADIUS : ROUTE_POINT_RADIUS - 1;
    fillCircle(context, point, radius, numbered ? color : `${color}b0`);
    if (!numbered) return;
    Object.assign(context, { font: font(700, 10), textAlign: "center", fillStyle: palette.canvas });
    context.fillText(`${index + 1}`, point[0], point[1] + 3.5);
  });
}

export function drawPatrols(scene: Scene): void {
  const { view, palette, frame, coloring, details } = scene;
  for (const { entity, points } of frame.patrols) {
    const onCanvas = points.map((point) => view.toScreen(point));
    drawLoop(scene, onCanvas, coloring.color(palette, entity), entity === details?.id);
  }
}

/** Marks where each searcher last saw his target. */
export function drawLastSeen({ context, view, palette, frame, labels, captions }: Scene): void {
  const places = new Map(
    frame.watchers.flatMap(({ lastSeen }) => (lastSeen ? [[`${lastSeen}`, lastSeen]] : [])),
  );
  for (const [key, place] of places) {
    const at = view.toScreen(place);
    strokeCircle(context, at, 9, { color: palette.neutral, width: 1.5, dash: [3, 3] });
    Object.assign(context, { font: font(700, 11), textAlign: "center", fillStyle: palette.neutral });
    context.fillText("?", at[0], at[1] + 4);
    captions.push(() =>
      labels.beside(at, 10, { key: `last seen ${key}`, lines: ["last seen"], color: palette.neutral }),
    );
  }
}
