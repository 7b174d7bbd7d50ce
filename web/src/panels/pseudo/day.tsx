import { Scale } from "lucide-preact";
import { useId, useMemo, useState } from "preact/hooks";
import type {
  DayChart,
  DayRow,
  FullComparison,
  StoryDifference,
} from "../../../../wasm/src/types/studies.ts";
import { useSeenScenario, useSession } from "../../session/hooks.ts";
import { type JobWork, useJob } from "../../session/use-job.ts";
import { useStyles } from "../../theme/styles.ts";
import { Button } from "../../ui/button.tsx";
import { Problems, Section } from "../../ui/display.tsx";
import { formatNumber } from "../../ui/format.ts";
import css from "./day.css?inline";

const COLUMNS = 120;
const TIMES_SHOWN = 4;
const SERIES = 8;

/** Past the eight colours, each comes again, paler. */
function colorOf(site: number | null): string {
  if (site === null) return "var(--border-strong)";
  const strength = [100, 50, 75][Math.floor(site / SERIES) % 3];
  return `color-mix(in srgb, var(--series-${site % SERIES}) ${strength}%, var(--surface))`;
}

/** One path for each place, and one for the hatching. A column is 1 wide, and the whole row 1 high. */
function pathsOf({ bands, people }: DayRow): { places: Map<number | null, string>; idle: string } {
  const places = new Map<number | null, string>();
  let [idle, top, last] = ["", 0, -1];
  for (const band of bands) {
    if (band.column !== last) [top, last] = [0, band.column];
    const box = (height: number) => `M${band.column} ${top}h1v${height}h-1z`;
    places.set(band.site, (places.get(band.site) ?? "") + box(band.people / people));
    if (band.idle > 0) idle += box((band.idle * band.people) / people);
    top += band.people / people;
  }
  return { places, idle };
}

function Row({ row, chart }: { row: DayRow; chart: DayChart }) {
  const id = useId();
  const { places, idle } = useMemo(() => pathsOf(row), [row]);
  const nameOf = (site: number | null) => (site === null ? "elsewhere" : chart.sites[site]);
  return (
    <svg
      role="img"
      aria-label={`${row.name}: ${[...places.keys()].map(nameOf).join(", ")}`}
      height={row.people > 1 ? 24 : 14}
    >
      <pattern id={id} width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <rect width="1.6" height="4" fill="var(--surface)" />
      </pattern>
      {/* The hatching is masked, not drawn, in the stretched box, so that its lines keep their angle. */}
      <mask id={`${id}-idle`}>
        <svg viewBox={`0 0 ${chart.columns.length} 1`} preserveAspectRatio="none" aria-hidden="true">
          <path d={idle} fill="white" />
        </svg>
      </mask>
      <svg viewBox={`0 0 ${chart.columns.length} 1`} preserveAspectRatio="none" aria-hidden="true">
        {[...places].map(([site, path]) => (
          <path key={site} d={path} style={{ fill: colorOf(site) }}>
            <title>{nameOf(site)}</title>
          </path>
        ))}
      </svg>
      <rect width="100%" height="100%" fill={`url(#${id})`} mask={`url(#${id}-idle)`} pointer-events="none" />
    </svg>
  );
}

function Playhead({ steps }: { steps: number }) {
  const step = useSession().cursor.step.value;
  return <i class="day-playhead" style={{ left: `${100 * Math.min(step / steps, 1)}%` }} />;
}

function Chart({ chart, steps }: { chart: DayChart; steps: number }) {
  const { cursor } = useSession();
  const used = new Set(chart.rows.flatMap(({ bands }) => bands.map(({ site }) => site)));
  const times = Array.from({ length: TIMES_SHOWN }, (_, i) =>
    Math.round((i * (chart.columns.length - 1)) / (TIMES_SHOWN - 1)),
  );
  const seek = ({ currentTarget, clientX }: MouseEvent) => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    void cursor.seek(Math.round((steps * (clientX - left)) / width));
  };
  return (
    <figure class="day" aria-label="Chart of the day">
      <div class="day-names" aria-hidden="true">
        {chart.rows.map(({ name, people }) => (
          <span
            key={name}
            class="truncate"
            title={`${name}: ${formatNumber(people)}`}
            style={{ lineHeight: people > 1 ? "24px" : "14px" }}
          >
            {name}
          </span>
        ))}
      </div>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the timeline does the same for the keyboard */}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: the same */}
      <div class="day-rows" onClick={seek}>
        {chart.rows.map((row) => (
          <Row key={row.name} row={row} chart={chart} />
        ))}
        <Playhead steps={steps} />
      </div>
      <div class="day-times muted number">
        {[...new Set(times)].map((column) => (
          <span key={column}>{chart.columns[column].time.slice(-5)}</span>
        ))}
      </div>
      <figcaption class="day-key muted">
        {[...chart.sites.keys(), null]
          .filter((site) => used.has(site))
          .map((site) => (
            <span key={site}>
              <i style={{ background: colorOf(site) }} /> {site === null ? "elsewhere" : chart.sites[site]}
            </span>
          ))}
        <span>
          <i data-idle /> not ticking
        </span>
      </figcaption>
    </figure>
  );
}

function Difference({ change, summary, worst, entities, step }: StoryDifference) {
  const session = useSession();
  const show = async () => {
    await session.cursor.seek(step);
    session.select(entities[0]);
  };
  return (
    <li>
      <strong data-tone={change === "missing" ? "hostile" : undefined}>{summary}</strong>
      <button type="button" class="muted" title="Go to the worst case" onClick={show}>
        {worst}
      </button>
    </li>
  );
}

/** What pseudo-simulation saves and changes (P17). A scenario with timelines is played for that unasked. */
export function Day() {
  useStyles(css);
  const scenario = useSeenScenario();
  const lua = useSession().luaEnabled.value;
  const [asked, setAsked] = useState(false);
  const isWanted = asked || Boolean(scenario?.tables?.Timeline);
  const work = useMemo<JobWork<FullComparison> | null>(
    () =>
      scenario && isWanted
        ? (_, engine) => engine.compareAgainstFull(scenario, { lua, columns: COLUMNS })
        : null,
    [scenario, lua, isWanted],
  );
  const { running, result, problems } = useJob(work);
  return (
    <Section
      title="Against the full simulation"
      aside={result && <span class="number">{formatNumber(Math.floor(100 * result.saved))}% saved</span>}
    >
      {!isWanted && (
        <Button icon={Scale} onClick={() => setAsked(true)}>
          Compare with everyone ticking
        </Button>
      )}
      {running && <progress aria-label="Playing both days" />}
      <Problems
        problems={result?.warnings.map((message) => ({ severity: "warning", message })) ?? problems}
      />
      {result && (
        <>
          <p class="muted">
            {formatNumber(result.ticks.cheap)} entity ticks, against {formatNumber(result.ticks.full)} with
            everyone always ticking.
            {result.differences.length === 0 &&
              " Schedules, messages, arrivals and visits to places are the same."}
          </p>
          {result.day && result.day.columns.length > 0 && <Chart chart={result.day} steps={result.steps} />}
          <ul class="day-differences" aria-label="Differences in the story">
            {result.differences.map((difference) => (
              <Difference key={difference.summary} {...difference} />
            ))}
          </ul>
        </>
      )}
    </Section>
  );
}
