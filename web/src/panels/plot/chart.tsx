import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import uPlotCss from "uplot/dist/uPlot.min.css?inline";
import type { Named, Plot } from "../../../../wasm/src/types/views.ts";
import { useViewer } from "../../session/hooks.ts";
import { type Palette, usePalette } from "../../theme/palette.ts";
import { useStyles } from "../../theme/styles.ts";
import { formatNumber } from "../../ui/format.ts";
import { useSize } from "../../ui/use-size.ts";
import { drawMarks, drawNames, FONT, MARK_STRIP, peakOf } from "./annotations.ts";
import { drawBaseline } from "./baseline.ts";

const WHOLE_NUMBERS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9].flatMap((power) =>
  [1, 2, 5].map((n) => n * 10 ** power),
);
/** Room above the highest line for its name. */
const HEADROOM = 1.22;
const INSTANT = 0.001;

interface ChartProps {
  label: string;
  plot: Plot;
  baseline: Plot | null;
  /** The step under the pointer, or null when it has left. */
  onHover(step: number | null): void;
}

function axis(palette: Palette, size: number, space: number): uPlot.Axis {
  return {
    size,
    space,
    gap: 4,
    font: FONT,
    incrs: WHOLE_NUMBERS,
    stroke: palette.textMuted,
    ticks: { show: false },
    grid: { stroke: palette.border, width: 1 },
    values: (_, splits) => splits.map(formatNumber),
  };
}

function line(color: string): uPlot.Series {
  return {
    stroke: color,
    fill: `${color}14`,
    width: 2,
    points: { show: false },
  };
}

/** uPlot ends a line at its last point, so each value gets a second one just before the next step. */
function columns({ steps, series }: Plot): uPlot.AlignedData {
  const xs = steps.flatMap((step) => [step - INSTANT, step]);
  return [xs, ...series.map(({ totals }) => totals.flatMap((total, at) => [totals[at - 1] ?? null, total]))];
}

export function Chart(props: ChartProps) {
  useStyles(uPlotCss);
  const { cursor } = useViewer();
  const { plot, baseline } = props;
  const palette = usePalette();
  const host = useRef<HTMLDivElement>(null);
  const chart = useRef<uPlot>(null);
  const latest = useRef(props);
  latest.current = props;
  const size = useSize(host);
  const colorOf = (target: Named | null) =>
    target ? cursor.coloring.value.color(palette, target.id) : palette.faint;
  const colors = plot.series.map(({ target }) => colorOf(target));

  useLayoutEffect(() => {
    if (!host.current || size.width === 0) return;
    const playhead = Object.assign(document.createElement("div"), { className: "plot-playhead" });
    const movePlayhead = (self: uPlot) => {
      playhead.style.left = `${Math.min(self.valToPos(cursor.step.peek(), "x"), self.over.clientWidth)}px`;
    };
    const annotate = (self: uPlot) => {
      if (latest.current.baseline) drawBaseline(self, latest.current.baseline, latest.current.plot, colorOf);
      drawMarks(self, latest.current.plot, colorOf);
      drawNames(self, latest.current.plot, colorOf);
      movePlayhead(self);
    };
    const baselinePeaks = () =>
      latest.current.baseline?.series.map(({ totals }) => peakOf(totals).total) ?? [];
    const made = new uPlot(
      {
        ...size,
        padding: [MARK_STRIP, 20, 0, 0],
        legend: { show: false },
        cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
        scales: {
          x: { time: false, range: () => [0, Math.max(1, cursor.length.peek())] },
          y: {
            range: (_chart, _min, max) => [0, Math.max(10, HEADROOM * Math.max(max, ...baselinePeaks()))],
          },
        },
        axes: [{ ...axis(palette, 24, 70), grid: { show: false } }, axis(palette, 44, 26)],
        series: [{}, ...colors.map(line)],
        hooks: { draw: [annotate] },
      },
      undefined,
      host.current,
    );
    const stepAt = ({ clientX }: MouseEvent) =>
      Math.round(made.posToVal(clientX - made.over.getBoundingClientRect().left, "x"));
    made.over.append(playhead);
    made.over.onclick = (event) => cursor.seek(stepAt(event));
    made.over.onpointermove = (event) => latest.current.onHover(stepAt(event));
    made.over.onpointerleave = () => latest.current.onHover(null);
    const unsubscribe = cursor.step.subscribe(() => movePlayhead(made));
    chart.current = made;
    return () => {
      unsubscribe();
      made.destroy();
    };
  }, [palette, size, colors.join()]);

  useLayoutEffect(() => {
    chart.current?.setData(columns(plot));
  }, [plot, baseline, palette, size, colors.join()]);

  return <div ref={host} class="plot-chart" role="img" aria-label={props.label} />;
}
