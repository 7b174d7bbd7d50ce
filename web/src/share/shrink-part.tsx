import { Minimize2 } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import type { Finding, ScenarioSize, ShrinkProgress, Shrunk } from "../../../wasm/src/types/analysis.ts";
import type { Verdict } from "../../../wasm/src/types/studies.ts";
import { useVerdict } from "../panels/findings/use-verdict.ts";
import { useQuery, useSession } from "../session/hooks.ts";
import { useJob } from "../session/use-job.ts";
import { Button } from "../ui/button.tsx";
import { Problems } from "../ui/display.tsx";
import { count } from "../ui/format.ts";
import type { Remote } from "../worker/protocol.ts";
import type { Runner } from "../worker/runner.ts";

const sizeText = ({ entities, calls, rows }: ScenarioSize) =>
  `${count(entities, "entity", "entities")}, ${count(calls, "call")} and ${count(rows, "row")}`;

/** What has gone wrong up to the horizon: a caption for each value of shrink's `keep`. */
function symptomsOf(verdict: Verdict | undefined, findings: Finding[] = []): Map<string, string> {
  const symptoms = new Map<string, string>();
  const expect = verdict?.failures.find(({ kind }) => kind === "expect");
  if (expect) symptoms.set(expect.name, "the first failed expect");
  for (const { kind, name } of verdict?.failures ?? []) {
    if (kind === "check" || kind === "warning") symptoms.set(name, `the ${kind} ${name}`);
  }
  for (const { code } of verdict?.warnings ?? []) symptoms.set(code, `the warning ${code}`);
  for (const { code } of findings) symptoms.set(code, `the finding ${code}`);
  return symptoms;
}

function Outcome({ shrunk, onUsed }: { shrunk: Shrunk; onUsed(): void }) {
  const session = useSession();
  const use = async () => {
    onUsed();
    // It opens as work of its own, so that the draft of the whole scenario stays as it is.
    const view = { step: shrunk.after.steps, selected: session.selected.peek() };
    const outcome = await session.open(shrunk.scenario, { ...view, label: "shrinking" });
    if (session.report("The smaller scenario was refused.", outcome).ok && !session.cursor.details.peek())
      session.select(null);
  };
  return (
    <div class="row">
      <p class="grow">
        <strong>{sizeText(shrunk.after)}</strong> still show {shrunk.kept.replace(/\.?$/, ".")} It had{" "}
        {sizeText(shrunk.before)}.
      </p>
      <Button variant="primary" onClick={use}>
        Use it
      </Button>
    </div>
  );
}

/** The share dialog's offer to cut a scenario down to what shows its fault. */
export function ShrinkPart() {
  const session = useSession();
  const symptoms = symptomsOf(useVerdict(), useQuery((inspect) => inspect.findings(), []).value);
  const [chosen, setChosen] = useState<string>();
  const [started, setStarted] = useState(false);
  const keep = chosen ?? [...symptoms.keys()][0];
  const work = useMemo(() => {
    if (!started) return null;
    return (runner: Remote<Runner>) => runner.shrink(session.snapshot(), keep, session.luaEnabled.peek());
  }, [started, keep]);
  const { running, progress, result, problems } = useJob<Shrunk, ShrinkProgress>(work);

  return (
    <div class="stack">
      <div class="row">
        <div class="grow">
          <h3>Make it small</h3>
          <p class="muted">
            {symptoms.size > 0
              ? "For a bug report: drops all that is not needed to show the fault."
              : "Once an expect or a check fails, or a warning or finding shows, this drops all that is not needed to show it."}
          </p>
        </div>
        {running ? (
          <Button onClick={() => setStarted(false)}>Cancel</Button>
        ) : (
          <Button icon={Minimize2} disabled={symptoms.size === 0 || started} onClick={() => setStarted(true)}>
            Shrink
          </Button>
        )}
      </div>
      {symptoms.size > 1 && (
        <select
          aria-label="What to keep"
          value={keep}
          onChange={(event) => setChosen(event.currentTarget.value)}
        >
          {[...symptoms].map(([value, caption]) => (
            <option key={value} value={value}>
              Keep {caption}
            </option>
          ))}
        </select>
      )}
      <div role="status">
        {running && (
          <p class="row number">
            <progress aria-label="Shrinking" />
            {progress && `${count(progress.trials, "trial")}: ${sizeText(progress)}`}
          </p>
        )}
        {result && <Outcome shrunk={result} onUsed={() => setStarted(false)} />}
      </div>
      <Problems problems={problems} />
    </div>
  );
}
