import {
  CircleCheck,
  CircleDashed,
  CircleX,
  Download,
  Flag,
  type LucideIcon,
  TriangleAlert,
} from "lucide-preact";
import type { RunKey, SweepCharts, SweepSummary } from "../../../../wasm/src/types/studies.ts";
import { download, fileStem } from "../../files/download.ts";
import { useSession } from "../../session/hooks.ts";
import { refusal } from "../../session/problems.ts";
import { Button } from "../../ui/button.tsx";
import { count, formatNumber } from "../../ui/format.ts";
import { openRun } from "./open-run.ts";
import type { SweepJob } from "./sweep-job.ts";

const MOST_TABLE_ROWS = 200;

const statistics = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** Whole from 100 up, and otherwise to three digits, as in the charts. */
export const formatStatistic = (value: number): string =>
  Math.abs(value) < 100 ? statistics.format(value) : formatNumber(Math.round(value));

export const CHECK_LOOKS = {
  held: { icon: CircleCheck, tone: "friendly", kind: "Held" },
  failed: { icon: CircleX, tone: "hostile", kind: "Failed" },
  open: { icon: CircleDashed, tone: "plain", kind: "Not yet decided" },
};

interface VerdictProps {
  icon: LucideIcon;
  tone: string;
  kind: string;
  title: string;
  text: string;
  run?: RunKey | null;
}

const variedOf = ({ set }: { set: RunKey["set"] }) => Object.entries(set ?? {});
const textOf = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

/** The attributes by which a click finds its run. The charts' marks have the same. */
const runAttributes = ({ seed, set }: RunKey) => ({ "data-seed": seed, "data-set": JSON.stringify(set) });

export function Verdict({ icon: Icon, tone, kind, title, text, run }: VerdictProps) {
  return (
    <li>
      <Icon size={15} data-tone={tone} role="img" aria-label={kind} />
      <span class="grow">
        <strong>{title}</strong> <span class="muted">{text}</span>
      </span>
      {run && (
        <button
          type="button"
          class="study-link"
          title={variedOf(run)
            .map(([path, value]) => `${path} = ${textOf(value)}`)
            .join(", ")}
          {...runAttributes(run)}
        >
          Open seed {run.seed}
        </button>
      )}
    </li>
  );
}

function Verdicts({ checks, failures, findings, runs }: SweepSummary) {
  const share = (some: number) =>
    `In ${formatNumber(some)} of ${count(runs, "run")} (${formatNumber((100 * some) / runs)}%).`;
  return (
    <ul class="study-verdicts" aria-label="Checks and findings">
      {checks.map(({ name, outcome, text, example }) => (
        <Verdict key={name} {...CHECK_LOOKS[outcome]} title={name} text={text} run={example} />
      ))}
      {failures.map(({ text, runs: some, first }) => (
        <Verdict
          key={text}
          icon={TriangleAlert}
          tone="hostile"
          kind="Failure"
          title={text}
          text={share(some)}
          run={first}
        />
      ))}
      {findings.map(({ text, runs: some, first }) => (
        <Verdict
          key={text}
          icon={Flag}
          tone="neutral"
          kind="Finding"
          title={text}
          text={share(some)}
          run={first}
        />
      ))}
    </ul>
  );
}

/** The same runs as the charts offer, for the keyboard and for those who want the numbers. */
function Figures({
  summary: { combinations, measureNames },
  measure,
}: {
  summary: SweepSummary;
  measure: string;
}) {
  const index = measureNames.indexOf(measure);
  return (
    <table class="study-figures number">
      {combinations.length > MOST_TABLE_ROWS && (
        <caption>The first {MOST_TABLE_ROWS} combinations. The report has all.</caption>
      )}
      <thead>
        <tr>
          {[
            ...variedOf(combinations[0]).map(([path]) => path),
            "Mean",
            "95%",
            "Median",
            "Min",
            "Max",
            "Null",
          ].map((name) => (
            <th key={name}>{name}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {combinations.slice(0, MOST_TABLE_ROWS).map(({ set, measures }, row) => {
          const {
            count: numbers,
            nulls,
            mean,
            margin,
            median,
            min,
            max,
            seedOfMedian,
            seedOfMin,
            seedOfMax,
          } = measures[index];
          const runs = [
            [median, seedOfMedian],
            [min, seedOfMin],
            [max, seedOfMax],
          ];
          return (
            <tr key={row}>
              {variedOf({ set }).map(([path, value]) => (
                <th key={path}>{textOf(value)}</th>
              ))}
              <td>{numbers > 0 && formatStatistic(mean)}</td>
              <td class="muted">{margin !== null && `± ${formatStatistic(margin)}`}</td>
              {runs.map(([value, seed], column) => (
                <td key={column}>
                  {numbers > 0 && (
                    <button
                      type="button"
                      class="study-link"
                      title={`Open seed ${seed}`}
                      {...runAttributes({ seed, set })}
                    >
                      {formatStatistic(value)}
                    </button>
                  )}
                </td>
              ))}
              <td class="muted">{formatNumber(nulls)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}

export function SweepResults({ job, charts: { summary, html } }: { job: SweepJob; charts: SweepCharts }) {
  const session = useSession();
  const measure = job.measure.value ?? "";

  const openClicked = ({ target }: Event) => {
    const attribute = (name: string) => (target as Element).closest(`[${name}]`)?.getAttribute(name);
    const [seed, set] = [attribute("data-seed"), attribute("data-set")];
    if (seed && set) void openRun(session, job.scenarioOf({ seed: Number(seed), set: JSON.parse(set) }));
  };
  const save = (format: "csv" | "html") =>
    job.export(format).then(
      (text) => download(`${fileStem(job.scenario.title)}-sweep.${format}`, text, `text/${format}`),
      (error) => session.report("Could not write the file.", refusal(error)),
    );

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard's clicks come from the buttons inside
    // biome-ignore lint/a11y/noStaticElementInteractions: the same
    <div class="study-results" onClick={openClicked}>
      <Verdicts {...summary} />
      <div class="row study-measures">
        <fieldset class="row grow" aria-label="Measure">
          {summary.measureNames.map((name) => (
            <button key={name} type="button" aria-pressed={name === measure} onClick={() => job.chart(name)}>
              {name}
            </button>
          ))}
        </fieldset>
        <Button variant="ghost" icon={Download} onClick={() => save("csv")}>
          CSV
        </Button>
        <Button variant="ghost" icon={Download} onClick={() => save("html")}>
          Report
        </Button>
      </div>
      {/* The core has escaped all text in it. */}
      <div class="study-charts" dangerouslySetInnerHTML={{ __html: html }} />
      <Figures summary={summary} measure={measure} />
    </div>
  );
}
