import {
  CircleCheck,
  CircleDashed,
  CircleX,
  Download,
  Flag,
  type LucideIcon,
  TriangleAlert,
} from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Scenario } from "../../../../wasm/src/types/scenario.ts";
import type { RunKey, Statistics, SweepCharts, SweepSummary } from "../../../../wasm/src/types/studies.ts";
import { download, fileStem } from "../../files/download.ts";
import { useSession } from "../../session/hooks.ts";
import { refusal } from "../../session/problems.ts";
import { Button } from "../../ui/button.tsx";
import { count, formatNumber } from "../../ui/format.ts";
import { useIsCurrent } from "./notes.tsx";
import { studyOf } from "./state.ts";
import type { SweepJob } from "./sweep-job.ts";

const MOST_TABLE_ROWS = 200;

const MAX_GOAL_ROWS = 10;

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
  children?: ComponentChildren;
}

const variedOf = ({ set }: { set: RunKey["set"] }) => Object.entries(set ?? {});
const textOf = (value: unknown) => (typeof value === "string" ? value : JSON.stringify(value));

const labelOf = (run: RunKey) =>
  [`seed ${run.seed}`, ...variedOf(run).map(([path, value]) => `${path}=${textOf(value)}`)].join(", ");

/** The attributes by which a click finds its run. The charts' marks have the same. */
const runAttributes = ({ seed, set }: RunKey) => ({ "data-seed": seed, "data-set": JSON.stringify(set) });

export function Verdict({ icon: Icon, tone, kind, title, text, run, children }: VerdictProps) {
  return (
    <li>
      <Icon size={15} data-tone={tone} role="img" aria-label={kind} />
      <span class="grow">
        <strong>{title}</strong> <span class="muted">{text}</span>
      </span>
      {run && (
        <button type="button" class="study-link" title={labelOf(run)} {...runAttributes(run)}>
          Open seed {run.seed}
        </button>
      )}
      {children}
    </li>
  );
}

function Verdicts({ checks, failures, warnings, findings, runs }: SweepSummary) {
  const share = (some: number) =>
    `In ${formatNumber(some)} of ${count(runs, "run")} (${formatNumber((100 * some) / runs)}%).`;
  const lists = [
    { occurrences: failures, icon: CircleX, tone: "hostile", kind: "Failure" },
    { occurrences: warnings, icon: TriangleAlert, tone: "neutral", kind: "Warning" },
    { occurrences: findings, icon: Flag, tone: "neutral", kind: "Finding" },
  ];
  return (
    <ul class="study-verdicts" aria-label="Checks and findings">
      {checks.map(({ name, outcome, text, example }) => (
        <Verdict key={name} {...CHECK_LOOKS[outcome]} title={name} text={text} run={example} />
      ))}
      {lists.flatMap(({ occurrences, ...look }) =>
        occurrences.map(({ text, runs: some, first }) => (
          <Verdict key={`${look.kind} ${text}`} {...look} title={text} text={share(some)} run={first} />
        )),
      )}
    </ul>
  );
}

/** The combinations that meet every goal, or else the nearest. */
function Goals({ summary: { goals, combinations }, studied }: { summary: SweepSummary; studied: Scenario }) {
  const session = useSession();
  const canApply = useIsCurrent(studied) && session.editable.value && variedOf(combinations[0]).length > 0;
  const apply = async (set: RunKey["set"]) => {
    await studyOf(session).leaveRuns();
    const outcome = await session.edit("using the values", (scenario) => ({ ...scenario, set }));
    if (session.report("Could not use the values.", outcome).ok)
      session.notices.show({ tone: "info", text: "The scenario now has those values." });
  };
  return (
    <section class="stack" aria-label="Goals">
      <ul class="study-verdicts">
        <Verdict {...CHECK_LOOKS[goals.outcome]} title="Goals" text={goals.text} />
      </ul>
      <table class="study-figures number">
        <thead>
          <tr>
            {[...variedOf(combinations[0]).map(([path]) => path), ...goals.texts].map((name, column) => (
              <th key={column}>{name}</th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {goals.best.slice(0, MAX_GOAL_ROWS).map((index) => (
            <tr key={index}>
              {variedOf(combinations[index]).map(([path, value]) => (
                <th key={path}>{textOf(value)}</th>
              ))}
              {combinations[index].goals.map(({ met, text }, column) => (
                <td key={column} data-tone={met ? "friendly" : "hostile"}>
                  {met ? text : `${text}, missed`}
                </td>
              ))}
              <td>
                {canApply && (
                  <button type="button" class="study-link" onClick={() => apply(combinations[index].set)}>
                    Use these values
                  </button>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function intervalOf({ rate, low, high, margin }: Statistics): string {
  if (low === null || high === null || margin === null) return "";
  return rate ? `${formatStatistic(low)} to ${formatStatistic(high)}` : `± ${formatStatistic(margin)}`;
}

function FigureCells({ statistics: own, set }: { statistics: Statistics; set: RunKey["set"] }) {
  const link = (value: number, seed: number) => (
    <button type="button" class="study-link" title={`Open seed ${seed}`} {...runAttributes({ seed, set })}>
      {formatStatistic(value)}
    </button>
  );
  const low = link(own.lowMedian, own.seedOfMedian);
  // A median that lies between two runs is no link itself, since no run has it.
  const median =
    own.lowMedian === own.highMedian ? (
      low
    ) : (
      <>
        {formatStatistic(own.median)} ({low}, {link(own.highMedian, own.seedOfHighMedian)})
      </>
    );
  const hasNumbers = own.count > 0;
  return (
    <>
      <td>{hasNumbers && formatStatistic(own.mean)}</td>
      <td class="muted">{intervalOf(own)}</td>
      <td>{hasNumbers && median}</td>
      <td>{hasNumbers && link(own.min, own.seedOfMin)}</td>
      <td>{hasNumbers && link(own.max, own.seedOfMax)}</td>
      <td class="muted">{formatNumber(own.nulls)}</td>
    </>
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
        {combinations.slice(0, MOST_TABLE_ROWS).map(({ set, measures }, row) => (
          <tr key={row}>
            {variedOf({ set }).map(([path, value]) => (
              <th key={path}>{textOf(value)}</th>
            ))}
            <FigureCells statistics={measures[index]} set={set} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function SweepResults({
  job,
  charts: { summary, html },
  studied,
}: {
  job: SweepJob;
  charts: SweepCharts;
  studied: Scenario;
}) {
  const session = useSession();
  const measure = job.measure.value ?? "";

  const openClicked = ({ target }: Event) => {
    const attribute = (name: string) => (target as Element).closest(`[${name}]`)?.getAttribute(name);
    const [seed, set] = [attribute("data-seed"), attribute("data-set")];
    if (!seed || !set) return;
    const key = { seed: Number(seed), set: JSON.parse(set) };
    void studyOf(session).openRun({ ...studied, ...key }, studied, labelOf(key));
  };
  const save = (format: "csv" | "html") =>
    job.export(format).then(
      (text) => {
        download(`${fileStem(studied.title)}-sweep.${format}`, text, `text/${format}`);
        if (format === "html" && studied.files && !text.includes('data-scenario=""'))
          session.notices.show({
            tone: "warning",
            text: "The report holds the mod's source, so that it can open runs.",
          });
      },
      (error) => session.report("Could not write the file.", refusal(error)),
    );

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the keyboard's clicks come from the buttons inside
    // biome-ignore lint/a11y/noStaticElementInteractions: the same
    <div class="study-results" onClick={openClicked}>
      {summary.goals.texts.length > 0 && <Goals summary={summary} studied={studied} />}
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
