import { ARRIVAL_STEPS } from "../../../../wasm/src/constants.ts";
import { DISPOSITIONS, EdgeFlag } from "../../../../wasm/src/types/frame.ts";
import { drawArrow, strokeCircle } from "../../canvas/shapes.ts";
import { dispositionColor } from "../../theme/palette.ts";
import { prefersCalm } from "../../ui/use-media.ts";
import type { Scene } from "./scene.ts";

/** Past these numbers in view, arrows lose their totals, then become threads, then thin out. */
const MAX_TOTALS = 24;
const MAX_ARROWS = 160;
const MAX_THREADS = 320;
const MAX_PULSES = 90;

/** Spreads ids evenly over [0, 1), so that a sample by it stays the same from frame to frame. */
const lot = (id: number) => (id * 0.6180339887) % 1;

function drawEntry(scene: Scene, edge: number, withTotal: boolean): void {
  const { context, palette, frame, projection, labels } = scene;
  const { source, target, total, flags } = frame.edges;
  const disposition = DISPOSITIONS[frame.edges.disposition[edge]];
  const pointAt = drawArrow(context, palette, {
    from: projection.at(source[edge]),
    to: projection.at(target[edge]),
    clearance: Math.max(projection.radius, 4) + (target[edge] === scene.selected ? 7 : 4),
    disposition,
    weight: total[edge] / frame.maxAggro,
    top: (flags[edge] & EdgeFlag.Top) !== 0,
    chasing: (flags[edge] & EdgeFlag.Chasing) !== 0,
    mutual: (flags[edge] & EdgeFlag.Mutual) !== 0,
  });
  labels.avoid(pointAt);
  const [[fromX, fromY], [toX, toY]] = [pointAt(0), pointAt(1)];
  const roomy = Math.hypot(toX - fromX, toY - fromY) > 2 * projection.radius + 64;
  if (!withTotal || !roomy || !scene.layers.totals) return;
  const color = dispositionColor(palette, disposition);
  const label = { key: `${source[edge]}>${target[edge]}`, lines: [`${total[edge]}`], color, plate: true };
  scene.captions.push(() => labels.along(pointAt, label));
}

function drawThreads({ context, palette, frame, projection: { x, y } }: Scene, edges: number[]): void {
  const { source, target, disposition } = frame.edges;
  const share = MAX_THREADS / edges.length;
  const inks = DISPOSITIONS.map((name) => `${dispositionColor(palette, name)}30`);
  context.lineWidth = 1 / devicePixelRatio;
  for (const edge of edges) {
    if (lot(frame.entities.id[source[edge]]) > share) continue;
    context.beginPath();
    context.moveTo(x[source[edge]], y[source[edge]]);
    context.lineTo(x[target[edge]], y[target[edge]]);
    context.strokeStyle = inks[disposition[edge]];
    context.stroke();
  }
}

/** The entries in view: those of the selection, which go on top, and the others. */
export function sortEntries({
  view,
  frame,
  projection: { x, y },
  selected,
}: Scene): Record<"own" | "others", number[]> {
  const { count, source, target } = frame.edges;
  const [own, others]: number[][] = [[], []];
  const few = count <= MAX_ARROWS;
  for (let edge = 0; edge < count; edge++) {
    const [from, to] = [source[edge], target[edge]];
    if (from === selected || (to === selected && own.length < MAX_ARROWS)) own.push(edge);
    else if (few || view.shows(x[from], y[from], 0) || view.shows(x[to], y[to], 0)) others.push(edge);
  }
  return { own, others };
}

export function drawOtherEntries(scene: Scene, edges: number[]): void {
  if (edges.length > MAX_ARROWS) {
    drawThreads(scene, edges);
    return;
  }
  const dimmed = scene.selected >= 0;
  scene.context.globalAlpha = dimmed ? 0.6 : 1;
  for (const edge of edges) drawEntry(scene, edge, !dimmed && edges.length <= MAX_TOTALS);
  scene.context.globalAlpha = 1;
}

export function drawOwnEntries(scene: Scene, edges: number[]): void {
  for (const edge of edges) {
    drawEntry(scene, edge, edges.length <= MAX_TOTALS || scene.frame.edges.source[edge] === scene.selected);
  }
}

export function drawArrivals({ context, view, palette, frame, projection }: Scene): void {
  const { count, source, target, age } = frame.arrivals;
  const calm = prefersCalm();
  for (let arrival = 0; arrival < count; arrival++) {
    const at = projection.at(target[arrival]);
    if (!view.shows(...at, 0) || lot(frame.entities.id[source[arrival]]) > MAX_PULSES / count) continue;
    const left = 1 - Math.min(age[arrival] / ARRIVAL_STEPS, 1);
    const reach = calm ? 0.4 : 1 - left ** 3;
    context.globalAlpha = left * 0.75;
    strokeCircle(context, at, projection.radius + (4 + projection.radius * 2) * reach, {
      color: palette.spark,
      width: projection.detailed ? 0.75 + 2 * left : 1,
    });
  }
  context.globalAlpha = 1;
}
