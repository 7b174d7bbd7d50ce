import type uPlot from "uplot";
import type { Plot } from "../../../../wasm/src/types/views.ts";
import type { ColorOf } from "./annotations.ts";

/** The baseline's totals as dashed lines. They change at steps of their own, so they are not uPlot series. */
export function drawBaseline(chart: uPlot, { steps, series }: Plot, now: Plot, colorOf: ColorOf): void {
  const { ctx, bbox } = chart;
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.clip();
  ctx.lineWidth = 1.5 * devicePixelRatio;
  ctx.setLineDash([5 * devicePixelRatio, 4 * devicePixelRatio]);
  for (const { target, totals } of series) {
    const twin = now.series.find((other) => other.target.name === target.name)?.target ?? target;
    ctx.strokeStyle = colorOf(twin);
    ctx.beginPath();
    totals.forEach((total, at) => {
      if (total === null) return;
      const [x, y] = [chart.valToPos(steps[at], "x", true), chart.valToPos(total, "y", true)];
      if (totals[at - 1]) ctx.lineTo(x, y);
      else ctx.moveTo(x, y);
      ctx.lineTo(chart.valToPos(steps[at + 1] ?? steps[at], "x", true), y);
    });
    ctx.stroke();
  }
  ctx.restore();
}
