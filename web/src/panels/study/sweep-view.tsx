import { FolderOpen, Play } from "lucide-preact";
import { BUILT_IN_MEASURES } from "../../../../wasm/src/constants.ts";
import { pickFiles } from "../../files/picking.ts";
import { useSession } from "../../session/hooks.ts";
import { Button } from "../../ui/button.tsx";
import { Problems } from "../../ui/display.tsx";
import { count, formatNumber } from "../../ui/format.ts";
import { useMeasured } from "../findings/use-verdict.ts";
import { type GoalDraft, GoalInputs, goalTexts } from "./goal-form.tsx";
import { measuresOf } from "./measure-form.tsx";
import { StaleNote, titleOf, VisitNote } from "./notes.tsx";
import { studyOf } from "./state.ts";
import { AxisInputs } from "./sweep-form.tsx";
import { SweepJob } from "./sweep-job.ts";
import { SweepResults } from "./sweep-results.tsx";
import { ThisRun } from "./this-run.tsx";

export function SweepView() {
  const session = useSession();
  const study = studyOf(session);
  const { axes, seeds, goals } = study;
  const job = study.sweep.value;
  const measured = useMeasured();
  const measures = [...new Set([...Object.keys(measuresOf(session.scenario.value)), ...BUILT_IN_MEASURES])];

  const replace = <Next extends SweepJob | null>(next: Next) => {
    job?.dispose();
    study.sweep.value = next;
    return next;
  };
  const begin = () => replace(new SweepJob(job?.measure.peek() ?? null));
  const run = (event: Event) => {
    event.preventDefault();
    void begin().play(
      study.subject(),
      Number(seeds.value),
      axes.value,
      goalTexts(goals.value),
      session.luaEnabled.peek(),
    );
  };
  const aim = (next: GoalDraft[]) => {
    goals.value = next;
    job?.aimAt(goalTexts(next));
  };
  const merge = async () => {
    const picked = await pickFiles({ accept: ".jsonl,.json", several: true });
    if (picked.length > 0) void begin().merge(picked.map(({ file }) => file));
  };

  const running = job?.running.value ?? false;
  const [charts, studied] = [job?.charts.value, job?.studied.value];
  const [done, total] = [job?.done.value ?? 0, job?.total.value ?? 0];
  return (
    <>
      <form class="study-form" onSubmit={run}>
        <div class="row grow">
          <AxisInputs axes={axes.value} onChange={(next) => (axes.value = next)} />
          <GoalInputs goals={goals.value} measures={measures} onChange={aim} />
        </div>
        <label class="row">
          <input
            type="number"
            min={1}
            required
            value={seeds.value}
            onInput={(event) => (seeds.value = event.currentTarget.value)}
          />
          <span class="muted">seeds</span>
        </label>
        {running ? (
          <Button key="cancel" onClick={() => job?.cancel()}>
            Cancel
          </Button>
        ) : (
          <Button key="run" type="submit" variant="primary" icon={Play}>
            Run sweep
          </Button>
        )}
      </form>
      <div class="study-body">
        <VisitNote />
        {studied && <StaleNote studied={studied} onClear={() => replace(null)} />}
        {studied && (
          <p class="row study-status number" role="status">
            {running && <progress aria-label="Runs played" value={done} max={total} />}
            {done < total && `${formatNumber(done)} of `}
            {count(total, "run")} of {titleOf(studied)}
            {!running && <span class="muted">A click on any point opens that run.</span>}
          </p>
        )}
        <Problems problems={job ? [...job.problems.value, ...job.chartProblems.value] : []} />
        {job && charts && studied ? (
          <SweepResults job={job} charts={charts} studied={studied} />
        ) : (
          <p class="muted study-hint">
            A sweep plays this scenario with every seed and every value, and charts what it measures. To let
            the seed choose a start, write <code>500..3000</code> or <code>{'{"oneOf": [250, 300]}'}</code> in
            place of a number in Data.
          </p>
        )}
        {!running && <ThisRun job={measured} measures={measures} />}
        <Button variant="ghost" icon={FolderOpen} class="study-merge" onClick={merge}>
          Open the shards of a sweep
        </Button>
      </div>
    </>
  );
}
