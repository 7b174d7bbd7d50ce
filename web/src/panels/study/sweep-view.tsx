import { FolderOpen, Play } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { pickFiles } from "../../files/picking.ts";
import { useSession } from "../../session/hooks.ts";
import { Button } from "../../ui/button.tsx";
import { Problems } from "../../ui/display.tsx";
import { count, formatNumber } from "../../ui/format.ts";
import { AxisInputs, SUGGESTED_AXES } from "./sweep-form.tsx";
import { SweepJob } from "./sweep-job.ts";
import { SweepResults } from "./sweep-results.tsx";
import { ThisRun } from "./this-run.tsx";

export function SweepView() {
  const session = useSession();
  const [axes, setAxes] = useState(SUGGESTED_AXES.slice(0, 1));
  const [seeds, setSeeds] = useState("100");
  const [job, setJob] = useState<SweepJob | null>(null);
  useEffect(() => () => job?.dispose(), [job]);

  const begin = () => {
    const next = new SweepJob(job?.measure.peek() ?? null);
    setJob(next);
    return next;
  };
  const run = (event: Event) => {
    event.preventDefault();
    void begin().play(session.snapshot(), Number(seeds), axes, session.luaEnabled.peek());
  };
  const merge = async () => {
    const picked = await pickFiles({ accept: ".jsonl,.json", several: true });
    if (picked.length > 0) void begin().merge(picked.map(({ file }) => file));
  };

  const running = job?.running.value ?? false;
  const charts = job?.charts.value;
  const [done, total] = [job?.done.value ?? 0, job?.total.value ?? 0];
  return (
    <>
      <form class="study-form" onSubmit={run}>
        <div class="row grow">
          <AxisInputs axes={axes} onChange={setAxes} />
        </div>
        <label class="row">
          <input
            type="number"
            min={1}
            required
            value={seeds}
            onInput={(event) => setSeeds(event.currentTarget.value)}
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
        {total > 0 && (
          <p class="row study-status number" role="status">
            {running && <progress aria-label="Runs played" value={done} max={total} />}
            {done < total && `${formatNumber(done)} of `}
            {count(total, "run")}
            {!running && <span class="muted">A click on any point opens that run.</span>}
          </p>
        )}
        <Problems problems={job?.problems.value ?? []} />
        {job && charts ? (
          <SweepResults job={job} charts={charts} />
        ) : (
          <p class="muted study-hint">
            A sweep plays this scenario with every seed and every value, and charts what it measures. To let
            the seed choose a start, write <code>500..3000</code> or <code>{'{"oneOf": [250, 300]}'}</code> in
            place of a number in Data.
          </p>
        )}
        {!running && <ThisRun />}
        <Button variant="ghost" icon={FolderOpen} class="study-merge" onClick={merge}>
          Open the shards of a sweep
        </Button>
      </div>
    </>
  );
}
