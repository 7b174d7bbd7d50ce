import type { Point } from "../../../../wasm/src/types/scenario.ts";
import type { Details } from "../../../../wasm/src/types/views.ts";
import { fillCircle, stroke, strokeCircle, strokeLine } from "../../canvas/shapes.ts";
import type { Scene } from "./scene.ts";

function caption({ labels, captions }: Scene, at: Point, reach: number, text: string, color: string): void {
  captions.push(() => labels.beside(at, reach, { key: `mark ${text}`, lines: [text], color }));
}

export function drawCross({ context }: Scene, [x, y]: Point, color: string): void {
  strokeCircle(context, [x, y], 5, { color, width: 1.5 });
  strokeLine(context, [x - 9, y], [x + 9, y], { color });
  strokeLine(context, [x, y - 9], [x, y + 9], { color });
}

function drawTrail(
  { context, view, palette, coloring, projection, selected }: Scene,
  { id, trail }: Details,
): void {
  const points = [...trail.slice(0, -1).map((point) => view.toScreen(point)), projection.at(selected)];
  const color = coloring.color(palette, id);
  // Each pass starts later, so that the trail grows stronger towards its owner.
  for (const share of [0, 0.25, 0.5, 0.75]) {
    context.beginPath();
    for (const point of points.slice(Math.floor(points.length * share))) context.lineTo(...point);
    stroke(context, { color: `${color}22`, width: 3 });
  }
}

function drawLeashes(scene: Scene, { entries }: Details): void {
  const { context, view, palette } = scene;
  for (const { leash } of entries.flatMap(({ reasons }) => reasons)) {
    if (!leash) continue;
    const [x, y] = view.toScreen(leash.origin);
    const radius = leash.radius * view.scale;
    const color = leash.exceeded ? palette.hostile : palette.neutral;
    fillCircle(context, [x, y], radius, `${color}0a`);
    fillCircle(context, [x, y], 3, color);
    strokeCircle(context, [x, y], radius, { color: `${color}b0`, dash: [8, 6] });
    caption(scene, [x, y - radius], 0, leash.exceeded ? "leash passed" : "leash", color);
  }
}

/** What the selected entity is up to: its trail, leashes, walk-back point, aim point and arrival ring. */
export function drawPursuit(scene: Scene, details: Details): void {
  const { context, view, palette, frame, projection } = scene;
  const at = projection.at(scene.selected);
  drawLeashes(scene, details);
  drawTrail(scene, details);

  if (details.walkBack) {
    const home = view.toScreen(details.walkBack);
    strokeLine(context, at, home, { color: palette.faint, dash: [1, 5], width: 1.5 });
    strokeCircle(context, home, 6, { color: palette.textMuted, width: 1.5 });
    fillCircle(context, home, 2, palette.textMuted);
    caption(scene, home, 6, "walk-back", palette.textMuted);
  }

  if (!details.chase) return;
  const aim = view.toScreen(details.chase.aim);
  const target = frame.entities.id.indexOf(details.chase.target.id);
  if (target >= 0 && details.chase.arrivalRadius !== null) {
    const radius = details.chase.arrivalRadius * view.scale;
    fillCircle(context, projection.at(target), radius, `${palette.accent}14`);
    strokeCircle(context, projection.at(target), radius, { color: palette.accent, dash: [4, 4] });
  }
  if (!scene.surroundings?.path.length)
    strokeLine(context, at, aim, { color: `${palette.accent}90`, dash: [1, 4] });
  drawCross(scene, aim, palette.accent);
  if (projection.pick(aim, 4) < 0) caption(scene, aim, 8, "aim", palette.accent);
}
