import type uPlot from "uplot";
import type { Named, Plot } from "../../../../wasm/src/types/views.ts";

export const FONT = "11px Inter, system-ui, sans-serif";
/** The strip above the lines, in which the marks stand. */
export const MARK_STRIP = 22;

export type ColorOf = (target: Named | null) => string;

const MARK_SIZE = 4.5;
const MAX_LABEL = 24;

/** A switch is a diamond and an arrival a triangle, each in its target's colour. */
export function drawMarks(chart: uPlot, { marks }: Plot, colorOf: ColorOf): void {
  const { ctx, bbox } = chart;
  const size = MARK_SIZE * devicePixelRatio;
  const drawn = { switch: -Infinity, arrival: -Infinity };
  ctx.save();
  ctx.lineWidth = devicePixelRatio;
  ctx.setLineDash([]);
  for (const { step, kind, target } of marks) {
    const x = Math.round(chart.valToPos(step, "x", true));
    if (x - drawn[kind] < size) continue;
    drawn[kind] = x;
    const y = bbox.top - MARK_STRIP * (kind === "switch" ? 0.75 : 0.25) * devicePixelRatio;
    ctx.fillStyle = colorOf(target);
    ctx.globalAlpha = 0.22;
    ctx.fillRect(x - devicePixelRatio / 2, y, devicePixelRatio, bbox.top + bbox.height - y);
    ctx.globalAlpha = 1;
    ctx.beginPath();
    const shoulder = kind === "switch" ? y : y - size;
    ctx.moveTo(x, y + size);
    ctx.lineTo(x - size, shoulder);
    ctx.lineTo(x, y - size);
    ctx.lineTo(x + size, shoulder);
    ctx.fill();
  }
  ctx.restore();
}

export function peakOf(totals: (number | null)[]): { at: number; total: number } {
  const peak = { at: 0, total: 0 };
  totals.forEach((total, at) => {
    if ((total ?? 0) > peak.total) Object.assign(peak, { at, total });
  });
  return peak;
}

/** Names each line above its peak, so that colour is not the only cue. A name with no room is left out. */
export function drawNames(chart: uPlot, { steps, series }: Plot, colorOf: ColorOf): void {
  const { ctx, bbox } = chart;
  const lineHeight = 13 * devicePixelRatio;
  const taken: { x: number; y: number; width: number }[] = [];
  ctx.save();
  ctx.font = `600 ${FONT.replace(/^\d+/, (size) => String(Number(size) * devicePixelRatio))}`;
  ctx.textAlign = "left";
  ctx.textBaseline = "bottom";
  for (const { target, totals } of series) {
    const peak = peakOf(totals);
    const name = target.name.slice(0, MAX_LABEL);
    const width = ctx.measureText(name).width + lineHeight / 2;
    const y = chart.valToPos(peak.total, "y", true) - 2 * devicePixelRatio;
    const end = bbox.left + bbox.width - width;
    let x = Math.min(chart.valToPos(steps[peak.at], "x", true) + lineHeight / 3, end);
    for (const other of taken.toSorted((a, b) => a.x - b.x)) {
      const overlaps = Math.abs(other.y - y) < lineHeight && x < other.x + other.width && other.x < x + width;
      if (overlaps) x = other.x + other.width;
    }
    if (x > end) continue;
    taken.push({ x, y, width });
    ctx.fillStyle = colorOf(target);
    ctx.fillText(name, x, y);
  }
  ctx.restore();
}
