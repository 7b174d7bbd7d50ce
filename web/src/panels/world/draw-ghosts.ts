import { drawInitial, stroke, strokeLine } from "../../canvas/shapes.ts";
import { figureRadius, traceFigure } from "./draw-entities.ts";
import type { Scene } from "./scene.ts";

/** Past this many, ghosts are specks, but for that of the selection. */
const MAX_FIGURES = 60;

/** The baseline's entities as dashed outlines, each tied to its living self by a dotted line. */
export function drawGhosts(scene: Scene): void {
  const { context, view, palette, frame, projection, coloring, ghosts, selected, labels } = scene;
  const radius = figureRadius(scene);
  for (const { name, position, facing, twin, from } of ghosts) {
    const at: [number, number] = [view.x(position[0]), view.y(position[1])];
    const chosen = twin >= 0 && twin === selected;
    if (!chosen && (ghosts.length > MAX_FIGURES || !projection.detailed)) {
      context.fillStyle = palette.faint;
      context.fillRect(at[0] - 1, at[1] - 1, 2, 2);
      continue;
    }
    const color = twin >= 0 ? coloring.color(palette, frame.entities.id[twin]) : palette.textMuted;
    context.globalAlpha = chosen ? 0.8 : 0.4;
    if (twin >= 0) strokeLine(context, at, projection.at(twin), { color, dash: [1, 5], width: 1.5 });
    context.globalAlpha = 1;
    traceFigure(context, at, radius, facing);
    context.fillStyle = palette.canvas;
    context.fill();
    context.globalAlpha = chosen ? 1 : 0.7;
    stroke(context, { color, width: 1.25, dash: [4, 4] });
    if (radius >= 8) drawInitial(context, at, radius, name, color);
    context.globalAlpha = 1;
    if (chosen || twin < 0) {
      const label = { key: `ghost ${name}`, lines: [`${name} in the ${from}`], color: palette.textMuted };
      scene.captions.push(() => labels.beside(at, radius + 2, label));
    }
  }
}
