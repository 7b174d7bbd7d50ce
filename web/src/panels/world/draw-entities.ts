import { ACTIONS, type Action, EntityFlag, LEVELS } from "../../../../wasm/src/types/frame.ts";
import type { Point } from "../../../../wasm/src/types/scenario.ts";
import { drawInitial, font, stroke, strokeCircle, TURN } from "../../canvas/shapes.ts";
import type { Scene } from "./scene.ts";

/** By level: what is simulated less is drawn fainter. */
const LEVEL_ALPHA = [1, 1, 0.72, 0.48];
const MAX_DARTS = 2500;
const MAX_NAMES = 120;
/** Past this many in view, only the selection and the entity under the pointer tell what they do. */
const MAX_STATUSES = 24;

const DOINGS: Record<Action, string> = {
  None: "",
  Chase: "chasing",
  WalkOut: "walking out",
  WalkTo: "walking",
  WalkBack: "walking back",
  Flee: "fleeing",
  Follow: "following",
  Schedule: "on schedule",
  Patrol: "patrolling",
  Wander: "wandering",
};

const isAsleep = (flags: number) =>
  (flags & (EntityFlag.Parked | EntityFlag.TickOff)) !== 0 && (flags & EntityFlag.TemporarilyEnabled) === 0;

function statusOf({ frame: { entities, focus } }: Scene, index: number): string {
  const flags = entities.flags[index];
  const level = LEVELS[entities.level[index]];
  const resting = flags & EntityFlag.Parked ? "parked" : flags & EntityFlag.Tracked ? "frozen" : "tick off";
  const doing = flags & EntityFlag.Stunned ? "stunned" : DOINGS[ACTIONS[entities.action[index]]];
  return [
    isAsleep(flags) ? resting : doing,
    flags & EntityFlag.Possessed && "possessed",
    entities.id[index] === focus?.id && "focus",
    level !== "SLOD0" && level,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** A disc with a nose. */
export function traceFigure(
  context: CanvasRenderingContext2D,
  [x, y]: Point,
  radius: number,
  facing: number,
): void {
  const angle = (-facing * TURN) / 360;
  context.beginPath();
  context.arc(x, y, radius, angle + 0.62, angle - 0.62);
  context.lineTo(x + Math.cos(angle) * radius * 1.42, y + Math.sin(angle) * radius * 1.42);
  context.closePath();
}

/** Hollow when it does not tick, in a burst when stunned, ringed when possessed. */
function drawFigure(
  { context, palette, frame, projection, coloring }: Scene,
  index: number,
  radius: number,
): void {
  const { id, facing, flags, level } = frame.entities;
  const at = projection.at(index);
  const [x, y] = at;
  const color = coloring.color(palette, id[index]);
  const angle = (-facing[index] * TURN) / 360;
  const asleep = isAsleep(flags[index]);
  const polar = (turn: number, reach: number) =>
    [x + Math.cos(turn) * reach, y + Math.sin(turn) * reach] as const;

  traceFigure(context, at, radius, facing[index]);
  context.fillStyle = palette.canvas;
  context.fill();
  stroke(context, { color: palette.canvas, width: 3.5 });
  context.globalAlpha = asleep ? 0.16 : 0.35 + 0.65 * LEVEL_ALPHA[level[index]];
  context.fillStyle = color;
  context.fill();
  context.globalAlpha = 1;
  if (asleep) stroke(context, { color, width: 1.5, dash: flags[index] & EntityFlag.Parked ? [2, 3.5] : [] });
  if (radius >= 8)
    drawInitial(context, at, radius, coloring.names[id[index]] ?? "", asleep ? color : palette.canvas);

  if (flags[index] & EntityFlag.Possessed)
    strokeCircle(context, at, radius + 2.5, { color: palette.text, width: 1.5 });
  if (flags[index] & EntityFlag.Stunned) {
    context.beginPath();
    for (let ray = 0.5; ray < 8; ray++) {
      context.moveTo(...polar(angle + (ray * TURN) / 8, radius * 1.28));
      context.lineTo(...polar(angle + (ray * TURN) / 8, radius * 1.58));
    }
    stroke(context, { color: palette.spark, width: radius / 7 });
  }
}

/** Darts while they can be told apart, then dots, of which one that would hide another is left out. */
export function drawCrowd({ context, view, palette, frame, projection, coloring }: Scene): void {
  const { id, facing, flags, level } = frame.entities;
  const { x, y, radius, visible } = projection;
  const darts = radius >= 2.2 && visible.length <= MAX_DARTS;
  const side = Math.min(Math.max(1.15 * radius, 1.8), 4.5);
  const columns = Math.ceil(view.width / 2);
  const covered = new Uint8Array(columns * Math.ceil(view.height / 2));
  let [ink, alpha] = ["", 1];

  for (const i of visible) {
    const cell = (y[i] >> 1) * columns + (x[i] >> 1);
    if (!view.shows(x[i], y[i], 0) || covered[cell]) continue;
    covered[cell] = 1;
    const asleep = isAsleep(flags[i]);
    const stunned = flags[i] & EntityFlag.Stunned;
    const color = asleep ? palette.faint : stunned ? palette.spark : coloring.color(palette, id[i]);
    const strength = asleep ? 0.8 : LEVEL_ALPHA[level[i]];
    if (color !== ink) context.fillStyle = ink = color;
    if (strength !== alpha) context.globalAlpha = alpha = strength;
    if (!darts || asleep) {
      context.fillRect(x[i] - side / 2, y[i] - side / 2, side, side);
      continue;
    }
    const angle = (-facing[i] * TURN) / 360;
    const [dx, dy] = [Math.cos(angle) * radius, Math.sin(angle) * radius];
    context.beginPath();
    context.moveTo(x[i] + dx * 1.4, y[i] + dy * 1.4);
    context.lineTo(x[i] - dx - dy, y[i] - dy + dx);
    context.lineTo(x[i] - dx * 0.45, y[i] - dy * 0.45);
    context.lineTo(x[i] - dx + dy, y[i] - dy - dx);
    context.fill();
  }
  context.globalAlpha = 1;
}

/** Spots are not looked for among more entities than this. */
const MAX_PILED = 4000;
/** In a crowd, a spot gets its number from this many people up. */
const LEAST_PILE_IN_CROWD = 5;

const pilesByScene = new WeakMap<Scene, Map<number, number[]>>();

/** Those who stand on exactly one spot, under the one who is drawn for them all. */
function pilesOf(scene: Scene): Map<number, number[]> {
  const { frame, projection, selected } = scene;
  const known = pilesByScene.get(scene);
  if (known) return known;
  const spots = new Map<number, number[]>();
  for (const index of projection.visible.length <= MAX_PILED ? projection.visible : []) {
    const spot = Math.round(frame.entities.x[index]) * 2 ** 26 + Math.round(frame.entities.y[index]);
    if (!spots.get(spot)?.push(index)) spots.set(spot, [index]);
  }
  const piles = new Map<number, number[]>();
  for (const pile of spots.values()) {
    if (pile.length >= (projection.detailed ? 2 : LEAST_PILE_IN_CROWD))
      piles.set(pile.includes(selected) ? selected : pile[0], pile);
  }
  pilesByScene.set(scene, piles);
  return piles;
}

/** The entities that are drawn in full, the most important first. */
export function figuresOf(scene: Scene): number[] {
  const { frame, projection, coloring, selected, hovered } = scene;
  const figures = new Set([selected, hovered].filter((index) => index >= 0));
  const named = projection.visible.filter((index) => !coloring.inCrowd(frame.entities.id[index]));
  if (projection.detailed || named.length <= MAX_STATUSES) for (const index of named) figures.add(index);
  if (projection.detailed) for (const index of projection.visible) figures.add(index);
  for (const [top, pile] of pilesOf(scene)) {
    for (const index of pile) if (index !== top) figures.delete(index);
    if (projection.detailed) figures.add(top);
  }
  return [...figures];
}

export const figureRadius = ({ projection }: Scene): number =>
  projection.detailed ? projection.radius : Math.max(projection.radius, 8);

export function drawFigures(scene: Scene, figures: number[]): void {
  const radius = figureRadius(scene);
  for (const index of figures.toReversed()) {
    drawFigure(scene, index, radius);
    scene.labels.room.take(scene.projection.at(index), 2 * radius, 2 * radius);
  }
  for (const [top, pile] of pilesOf(scene))
    drawNumber(scene, scene.projection.at(top), pile.length, figures.includes(top) ? radius : 0);
}

/** A pill at the shoulder of a figure of that radius, or with 0 on the spot itself. */
function drawNumber({ context, palette }: Scene, [x, y]: Point, people: number, radius: number): void {
  Object.assign(context, { font: font(600, 10), textAlign: "center", textBaseline: "alphabetic" });
  const width = Math.max(context.measureText(`${people}`).width + 8, 15);
  const [middle, level] = [x + 0.8 * radius, y - 0.8 * radius];
  context.beginPath();
  context.roundRect(middle - width / 2, level - 7.5, width, 15, 7.5);
  context.fillStyle = palette.text;
  context.fill();
  context.fillStyle = palette.canvas;
  context.fillText(`${people}`, middle, level + 3.5);
}

export function drawNames(scene: Scene, figures: number[]): void {
  const { frame, projection, coloring, labels, palette, selected, hovered } = scene;
  for (const index of figures.slice(0, MAX_NAMES)) {
    const singledOut = index === selected || index === hovered;
    if (!singledOut && !scene.layers.names) break;
    const name = coloring.names[frame.entities.id[index]] ?? "";
    const status = singledOut || figures.length <= MAX_STATUSES ? statusOf(scene, index) : "";
    const reach = figureRadius(scene) + (index === selected ? 7 : 2);
    const color = index === selected ? palette.accent : palette.text;
    const label = { key: name, color, plate: index === selected || !projection.detailed };
    const others = (pilesOf(scene).get(index)?.length ?? 1) - 1;
    const title = others > 0 ? `${name} and ${others} more` : name;
    const place = (...lines: string[]) => labels.beside(projection.at(index), reach, { ...label, lines });
    if (!status || !place(title, status)) place(title);
  }
}
