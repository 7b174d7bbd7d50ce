import { drawSelectionRing, strokeCircle } from "../../canvas/shapes.ts";
import { drawArrivals, drawOtherEntries, drawOwnEntries, sortEntries } from "./draw-aggro.ts";
import { drawCrowd, drawFigures, drawNames, figureRadius, figuresOf } from "./draw-entities.ts";
import { drawGhosts } from "./draw-ghosts.ts";
import { drawGrid, drawLevelRings, drawScale, drawSites } from "./draw-ground.ts";
import { drawCones, drawLastSeen, drawPatrols } from "./draw-guards.ts";
import { drawHowlings } from "./draw-howlings.ts";
import { drawObjects } from "./draw-objects.ts";
import { drawPursuit } from "./draw-selection.ts";
import { drawDoors, drawOutOfReach, drawRoute, drawSight, drawWalls } from "./plan/draw.ts";
import type { Scene } from "./scene.ts";

/** Paints the world from the ground up. `underlay` draws on the ground. */
export function paintScene(scene: Scene, underlay?: (scene: Scene) => void): void {
  const { context, palette, layers, projection, details, selected, hovered } = scene;
  const entries = layers.aggro ? sortEntries(scene) : { own: [], others: [] };
  const surroundings = selected >= 0 && scene.surroundings;
  const figures = figuresOf(scene);
  const radius = figureRadius(scene);

  if (layers.grid) drawGrid(scene);
  // One who has a cone sees no more than that.
  const hasCone = scene.frame.watchers.some(({ entity }) => entity === details?.id);
  if (layers.sight && surroundings && details && !hasCone) drawSight(scene, details.position, surroundings);
  if (layers.sight) drawCones(scene);
  if (layers.paths && surroundings) drawOutOfReach(scene, surroundings);
  underlay?.(scene);
  if (scene.plan) drawWalls(scene, scene.plan);
  if (scene.plan) drawDoors(scene, scene.plan);
  if (layers.sites) drawSites(scene);
  if (layers.patrols) drawPatrols(scene);
  if (layers.howlings) drawHowlings(scene);
  if (layers.levels) drawLevelRings(scene);
  if (layers.ghosts) drawGhosts(scene);
  drawOtherEntries(scene, entries.others);
  if (!projection.detailed) drawCrowd(scene);
  if (layers.chase && details && selected >= 0) drawPursuit(scene, details);
  if (layers.sight) drawLastSeen(scene);
  if (layers.paths && surroundings) drawRoute(scene, surroundings);
  if (selected >= 0) drawSelectionRing(context, palette, projection.at(selected), radius);
  drawOwnEntries(scene, entries.own);
  if (layers.arrivals) drawArrivals(scene);

  if (hovered >= 0 && hovered !== selected) {
    strokeCircle(context, projection.at(hovered), radius + 5, { color: palette.faint, width: 1.5 });
  }
  drawFigures(scene, figures);
  if (layers.objects) drawObjects(scene);

  drawScale(scene);
  drawNames(scene, figures);
  for (const caption of scene.captions) caption();
}
