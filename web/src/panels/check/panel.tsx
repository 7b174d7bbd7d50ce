import { CircleCheck, CircleDashed, FilePlus, Play, X } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { CheckReport, Estimate, Fit, RecordingDifference } from "../../../../wasm/src/types/views.ts";
import { pickFiles } from "../../files/picking.ts";
import { bytesOf } from "../../files/reading.ts";
import type { RecordedSession } from "../../recording/recorded-session.ts";
import { useQuery, useViewer } from "../../session/hooks.ts";
import { refusal } from "../../session/problems.ts";
import { useStyles } from "../../theme/styles.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Badge, Empty, Problems, Section } from "../../ui/display.tsx";
import { count, formatNumber } from "../../ui/format.ts";
import css from "./check.css?inline";

const MAX_SHOWN = 200;

/** This panel is only ever part of a recorded session's inspector. */
const useRecorded = () => useViewer() as RecordedSession;

function Difference({ line, step, name, rule, text, expected, recorded }: RecordingDifference) {
  const session = useRecorded();
  const show = () => {
    session.cursor.pause();
    void session.cursor.seek(step);
    if (name) session.select(name);
  };
  return (
    <li class="difference">
      <Badge tone="hostile" title="The rule's code in the manual">
        {rule}
      </Badge>
      <details class="grow">
        <summary>
          {text} <span class="muted number">Line {formatNumber(line)}</span>
        </summary>
        <dl>
          <dt>Our rules</dt>
          <dd>
            <code>{JSON.stringify(expected)}</code>
          </dd>
          <dt>Recorded</dt>
          <dd>
            <code>{JSON.stringify(recorded)}</code>
          </dd>
        </dl>
      </details>
      <Button onClick={show}>Go to step {formatNumber(step)}</Button>
    </li>
  );
}

function Differences({ ok, checked, differences, differenceCount, hasCalls, overridden }: CheckReport) {
  const caveats = [
    checked > 0 && !hasCalls && "It has no AddAggro call, so only caps, ranking and decay are checked.",
    overridden > 0 && `A mod's overrides had a hand in ${count(overridden, "line")}, which went unchecked.`,
  ].filter(Boolean);
  if (differenceCount === 0) {
    return (
      <Empty
        icon={ok ? CircleCheck : CircleDashed}
        title={ok ? "The recording follows our rules" : "Nothing to check yet"}
      >
        {count(checked, "line")} checked. {caveats.join(" ")}
      </Empty>
    );
  }
  return (
    <>
      <p class="check-caveats muted">
        {count(differenceCount, "difference")} from our rules in {count(checked, "line")}.{" "}
        {differenceCount > MAX_SHOWN && `The first ${MAX_SHOWN} are listed.`} {caveats.join(" ")}
      </p>
      <ul aria-label="Differences">
        {differences.slice(0, MAX_SHOWN).map((difference) => (
          <Difference key={difference.line} {...difference} />
        ))}
      </ul>
    </>
  );
}

function rangeText(estimate: Estimate | null): string {
  if (!estimate) return "it does not tell";
  return estimate.min === estimate.max ? "exactly" : `${estimate.min} to ${estimate.max}`;
}

function Fitted({ fitted, remarks }: Fit) {
  const session = useRecorded();
  const { simulateWith } = session;
  const found = Object.entries<Estimate | null>({ ...fitted }).flatMap(([name, estimate]) =>
    estimate ? [[name, estimate.value]] : [],
  );
  return (
    <Section title="Settings that explain it">
      <table class="fitted number">
        <tbody>
          {Object.entries<Estimate | null>({ ...fitted }).map(([name, estimate]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{estimate?.value ?? "?"}</td>
              <td class="muted">{rangeText(estimate)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="muted">{remarks.join(" ")}</p>
      {simulateWith && found.length > 0 && (
        <Button
          icon={Play}
          title="Opens a scenario from this step, with the values above as its settings"
          onClick={async () =>
            session.report("Could not simulate from here.", await simulateWith(Object.fromEntries(found)))
          }
        >
          Simulate with these settings
        </Button>
      )}
    </Section>
  );
}

function Underlays() {
  const session = useRecorded();
  const files = session.underlays.value;
  const change = async (next: Promise<typeof files> | typeof files) =>
    session.report(
      "That file could not be used.",
      await Promise.resolve(next).then((all) => session.layUnder(all), refusal),
    );
  const add = async () => {
    const picked = await pickFiles({ accept: ".json" });
    const read = picked.map(async ({ file }) => ({ name: file.name, bytes: await bytesOf(file) }));
    if (picked.length > 0) await change(Promise.all([...files, ...read]));
  };
  return (
    <Section title="The game's tables and settings">
      {files.map((file, index) => (
        <p key={index} class="row">
          <span class="truncate grow">{file.name}</span>
          <IconButton
            icon={X}
            label={`Remove ${file.name}`}
            onClick={() => change(files.filter((other) => other !== file))}
          />
        </p>
      ))}
      <Button icon={FilePlus} title="It fills in what the recording's header leaves out" onClick={add}>
        Add an export or a scenario…
      </Button>
    </Section>
  );
}

function Header() {
  const summary = useRecorded().summary.value;
  const extras = Object.entries(summary?.unknownKeys ?? {});
  if (extras.length === 0) return null;
  return (
    <Section title="Its header also says">
      {extras.map(([key, value]) => (
        <p key={key} class="truncate">
          <span class="muted">{key}</span> {JSON.stringify(value)}
        </p>
      ))}
    </Section>
  );
}

export default function CheckPanel() {
  useStyles(css);
  const session = useRecorded();
  const state = session.state.value;
  const { recording } = session.worker;
  // Only new lines can change the answers, and moving the cursor cannot.
  const ask = useMemo(() => {
    let answers: Promise<[CheckReport, Fit]> | undefined;
    return () => (answers ??= Promise.all([recording.check(), recording.fit()]));
  }, [state]);
  const [report, fit] = useQuery(ask, [ask]).value ?? [];
  if (!report || !fit) return null;
  return (
    <div class="check">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section class="check-differences" aria-label="The check" tabIndex={0}>
        <Problems problems={state?.problems ?? []} />
        <Differences {...report} />
      </section>
      <div class="check-side">
        <Fitted {...fit} />
        <Underlays />
        <Header />
      </div>
    </div>
  );
}
