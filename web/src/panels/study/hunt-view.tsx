import { Bug, Crosshair, ShieldCheck } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Scenario } from "../../../../wasm/src/types/scenario.ts";
import type { HuntCatch } from "../../../../wasm/src/types/studies.ts";
import { useSession } from "../../session/hooks.ts";
import { Button } from "../../ui/button.tsx";
import { Empty, Problems } from "../../ui/display.tsx";
import { count } from "../../ui/format.ts";
import { HuntJob } from "./hunt-job.ts";
import { StaleNote, titleOf, VisitNote } from "./notes.tsx";
import { studyOf } from "./state.ts";

function Failure({ kind, text, seed, disturbances, scenario, studied }: HuntCatch & { studied: Scenario }) {
  const study = studyOf(useSession());
  const size = `${count(scenario.calls?.length ?? 0, "call")}, ${count(scenario.steps ?? 0, "step")}`;
  return (
    <li class="study-catch">
      <Bug size={16} data-tone="hostile" aria-hidden="true" />
      <div class="stack grow">
        <strong>{kind}</strong>
        <p>{text}</p>
        <p class="muted">
          {disturbances.length > 0 ? `With seed ${seed}, after:` : `With seed ${seed}, and nothing put in.`}
        </p>
        {disturbances.map((call) => (
          <code key={call}>{call}</code>
        ))}
      </div>
      <div class="stack">
        <Button
          variant="primary"
          onClick={() => study.openRun(scenario, studied, `the failure ${kind}`, scenario.steps)}
        >
          Open at the failure
        </Button>
        <small class="muted">{size}</small>
      </div>
    </li>
  );
}

export function HuntView() {
  const session = useSession();
  const [seconds, setSeconds] = useState("30");
  const study = studyOf(session);
  const job = study.hunt.value;

  const run = (event: Event) => {
    event.preventDefault();
    study.hunt.value = new HuntJob(study.subject());
    void study.hunt.value.play(Number(seconds), session.luaEnabled.peek());
  };

  const clear = () => {
    job?.cancel();
    study.hunt.value = null;
  };

  const running = job?.running.value ?? false;
  const result = job?.result.value;
  const problems = job?.problems.value ?? [];
  return (
    <>
      <form class="study-form" onSubmit={run}>
        <span class="grow muted">Look for a run that fails or has a finding.</span>
        <label class="row">
          <input
            type="number"
            min={1}
            required
            value={seconds}
            onInput={(event) => setSeconds(event.currentTarget.value)}
          />
          <span class="muted">seconds</span>
        </label>
        {running ? (
          <Button key="cancel" onClick={() => job?.cancel()}>
            Cancel
          </Button>
        ) : (
          <Button key="run" type="submit" variant="primary" icon={Crosshair}>
            Start hunt
          </Button>
        )}
      </form>
      <div class="study-body">
        <VisitNote />
        {job && <StaleNote studied={job.studied} onClear={clear} />}
        {job && result && (
          <p class="row study-status number" role="status">
            {running && <progress aria-label="Hunting" value={job.share.value} />}
            {count(result.runs, "run")} of {titleOf(job.studied)} with {count(result.seeds, "seed")},{" "}
            {count(result.catches.length, "failure")}
          </p>
        )}
        <Problems problems={problems} />
        <Problems
          problems={
            result?.warnings.map(({ text, runs }) => ({
              severity: "warning",
              message: `${text} In ${count(runs, "run")}.`,
            })) ?? []
          }
        />
        <ul class="stack">
          {job &&
            result?.catches.map((caught) => <Failure key={caught.kind} {...caught} studied={job.studied} />)}
        </ul>
        {!job && (
          <Empty icon={Crosshair} title="What would a player break?">
            A hunt saves and loads, possesses, orders, hits and despawns at awkward moments, and steers
            towards lines of Lua that have not run. Each failure comes back as a small scenario.
          </Empty>
        )}
        {!running && problems.length === 0 && result?.catches.length === 0 && (
          <Empty icon={ShieldCheck} title="Nothing found">
            That is no proof. A check in the scenario tells a hunt what else counts as wrong.
          </Empty>
        )}
      </div>
    </>
  );
}
