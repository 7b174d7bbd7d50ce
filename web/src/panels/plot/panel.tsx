import { ChartLine, ChevronLeft, ChevronRight } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Plot } from "../../../../wasm/src/types/views.ts";
import { useQuery, useViewer } from "../../session/hooks.ts";
import { useStyles } from "../../theme/styles.ts";
import { IconButton } from "../../ui/button.tsx";
import { Empty, EntityChip } from "../../ui/display.tsx";
import { formatNumber } from "../../ui/format.ts";
import { Chart } from "./chart.tsx";
import css from "./plot.css?inline";

const MAX_SUGGESTED = 6;

/** The totals at the step under the pointer, or else at the cursor. */
function Legend({ plot, hovered }: { plot: Plot; hovered: number | null }) {
  const { cursor, comparedWith } = useViewer();
  const now = cursor.step.value;
  const step = hovered ?? now;
  const played = step <= (plot.steps.at(-1) ?? 0) || step === now;
  const at = played ? plot.steps.findLastIndex((other) => other <= step) : -1;
  const jumps = [
    {
      icon: ChevronLeft,
      label: "Previous switch or arrival",
      to: plot.marks.findLast((mark) => mark.step < now),
    },
    { icon: ChevronRight, label: "Next switch or arrival", to: plot.marks.find((mark) => mark.step > now) },
  ];
  return (
    <div class="plot-legend">
      <span class="muted number plot-step">Step {formatNumber(step)}</span>
      <ul aria-label="Totals">
        {plot.series.map(({ target, totals }) => (
          <li key={target.id}>
            <EntityChip entity={target} />
            <strong class="number">{totals[at] ?? "–"}</strong>
          </li>
        ))}
        {plot.omitted > 0 && <li class="muted">and {formatNumber(plot.omitted)} not shown</li>}
      </ul>
      <span class="muted plot-key">
        ◆ switch ▼ arrival
        {comparedWith.value && (comparedWith.value.name === "baseline" ? " ╌ baseline" : " ╌ recorded")}
      </span>
      {jumps.map(({ to, ...button }) => (
        <IconButton
          key={button.label}
          {...button}
          disabled={!to}
          onClick={() => to && cursor.seek(to.step)}
        />
      ))}
    </div>
  );
}

/** Offers some who hold aggro, so that the empty panel is one click from a full one. */
function Suggestions({ title }: { title: string }) {
  const edges = useQuery((inspect) => inspect.graph({ limit: 2 * MAX_SUGGESTED }), []).value?.edges ?? [];
  const sources = [...new Map(edges.map(({ source }) => [source.id, source])).values()];
  return (
    <Empty icon={ChartLine} title={title}>
      <div class="plot-suggestions">
        {sources.slice(0, MAX_SUGGESTED).map((source) => (
          <EntityChip key={source.id} entity={source} />
        ))}
      </div>
    </Empty>
  );
}

export default function PlotPanel() {
  useStyles(css);
  const session = useViewer();
  const selected = session.selected.value;
  const [hovered, setHovered] = useState<number | null>(null);
  const { value: plot, problems } = useQuery(
    (inspect) => (selected === null ? Promise.resolve(null) : inspect.plot(selected)),
    [selected],
  );
  const pinned = session.comparedWith.value;
  const { value: baseline = null } = useQuery(
    () => (pinned && selected !== null ? session.worker.runner.baselinePlot(selected) : null),
    [selected, pinned],
  );

  if (selected === null) return <Suggestions title="Select an entity to see its aggro over time" />;
  if (problems.length > 0 || (plot?.series.length === 0 && !baseline?.series.length)) {
    return <Suggestions title={`${selected} has held no aggro so far`} />;
  }
  if (!plot) return null;
  return (
    <>
      <Legend plot={plot} hovered={hovered} />
      <Chart
        label={`The aggro of ${selected} by target, over time`}
        plot={plot}
        baseline={baseline}
        onHover={setHovered}
      />
    </>
  );
}
