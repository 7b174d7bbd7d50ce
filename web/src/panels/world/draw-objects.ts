import type { Point } from "../../../../wasm/src/types/scenario.ts";
import { stroke, strokeLine } from "../../canvas/shapes.ts";
import { figureRadius } from "./draw-entities.ts";
import { directionOf, plus } from "./plan/geometry.ts";
import type { Scene } from "./scene.ts";

export const OBJECT_RADIUS = 7;
const MAX_NAMED = 60;

export function drawDiamond({ context, palette }: Scene, [x, y]: Point, radius = OBJECT_RADIUS): void {
  context.beginPath();
  context.moveTo(x, y - radius);
  context.lineTo(x + radius, y);
  context.lineTo(x, y + radius);
  context.lineTo(x - radius, y);
  context.closePath();
  stroke(context, { color: palette.canvas, width: 3 });
  context.fillStyle = palette.series[4];
  context.fill();
}

/** Objects lie on the ground or sit at their carrier's shoulder. Those in an inventory are not drawn. */
export function drawObjects(scene: Scene): void {
  const { context, view, palette, frame, projection, labels, captions } = scene;
  const color = palette.series[4];
  const shoulder = figureRadius(scene) * 0.85;
  const placeOf = (id: number) => projection.at(frame.entities.id.indexOf(id));
  let named = 0;
  for (const { name, position, place, holder, fetcher } of frame.objects) {
    if (place === "Inventory") continue;
    const [x, y] = holder === null ? view.toScreen(position) : placeOf(holder);
    const at: Point = holder === null ? [x, y] : [x + shoulder, y - shoulder];
    if (fetcher !== null) {
      const from = placeOf(fetcher);
      const edge = plus(from, directionOf([from, at]), figureRadius(scene));
      strokeLine(context, edge, at, { color, width: 1.5, dash: [2, 4] });
    }
    if (!view.shows(...at, OBJECT_RADIUS)) continue;
    drawDiamond(scene, at);
    if (named++ >= MAX_NAMED) continue;
    labels.room.take(at, 2 * OBJECT_RADIUS, 2 * OBJECT_RADIUS);
    captions.push(() =>
      labels.beside(at, OBJECT_RADIUS + 2, { key: `object ${name}`, lines: [name], color }),
    );
  }
}
