import { Pin, PinOff } from "lucide-preact";
import { useContext, useEffect, useMemo, useState } from "preact/hooks";
import type { CompareProgress, Comparison } from "../../../../wasm/src/types/analysis.ts";
import type { Scenario } from "../../../../wasm/src/types/scenario.ts";
import { useSeenScenario, useSession, VisibleContext } from "../../session/hooks.ts";
import { useJob } from "../../session/use-job.ts";
import { useStyles } from "../../theme/styles.ts";
import { Button } from "../../ui/button.tsx";
import { Empty, Problems } from "../../ui/display.tsx";
import { formatNumber } from "../../ui/format.ts";
import type { Remote } from "../../worker/protocol.ts";
import type { Runner } from "../../worker/runner.ts";
import { sameJson } from "../shared/json.ts";
import css from "./compare.css?inline";
import { Differences, Outcomes } from "./tables.tsx";

function Parting({ partsAt, steps }: Comparison) {
  const { cursor } = useSession();
  if (partsAt === null) return <strong>Both behave alike through step {formatNumber(steps)}.</strong>;
  return (
    <strong>
      The runs part at{" "}
      <button type="button" class="compare-step" onClick={() => cursor.seek(partsAt)}>
        step {formatNumber(partsAt)}
      </button>
    </strong>
  );
}

/** While the run plays past its end, two runs that are alike so far are compared again this often. */
const AGAIN_AFTER_MS = 1000;

function Pinned({ baseline }: { baseline: Scenario }) {
  const session = useSession();
  const scenario = useSeenScenario();
  const visible = useContext(VisibleContext);
  const [cancelled, setCancelled] = useState<Scenario | null>(null);
  const unchanged = useMemo(
    () => sameJson({ ...scenario, steps: undefined }, { ...baseline, steps: undefined }),
    [scenario, baseline],
  );
  const idle = !scenario || unchanged || scenario === cancelled;
  const work = useMemo(() => {
    if (idle) return null;
    // The run's length holds for both sides.
    return (runner: Remote<Runner>) =>
      runner.compare({ ...baseline, steps: scenario.steps }, scenario, session.luaEnabled.peek());
  }, [baseline, scenario, idle, session.luaEnabled.value]);
  const { running, progress, result, problems } = useJob<Comparison, CompareProgress>(work);

  useEffect(() => {
    if (!visible || result?.partsAt !== null) return;
    const timer = setInterval(() => session.snapshot(), AGAIN_AFTER_MS);
    return () => clearInterval(timer);
  }, [result, visible]);

  return (
    <>
      <div class="toolbar compare-bar">
        <div class="row grow" role="status">
          {unchanged && <strong>This run is pinned as the baseline.</strong>}
          {result && <Parting {...result} />}
          {running && (
            <progress aria-label="Comparing" value={progress?.step ?? 0} max={progress?.steps || 1} />
          )}
          {running && <Button onClick={() => setCancelled(scenario)}>Cancel</Button>}
          {scenario === cancelled && <Button onClick={() => setCancelled(null)}>Compare</Button>}
        </div>
        <Button variant="ghost" icon={Pin} disabled={unchanged} onClick={() => session.pin(true)}>
          Pin this run instead
        </Button>
        <Button variant="ghost" icon={PinOff} onClick={() => session.pin(false)}>
          Unpin
        </Button>
      </div>
      <Problems problems={problems} />
      {unchanged && (
        <Empty icon={Pin} title="Now change something">
          Edit a setting in Data or a script in Lua, or make a call.
        </Empty>
      )}
      {result && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        <section class="scroll compare-tables" aria-label="Comparison" tabIndex={0}>
          {result.partsAt !== null && <Differences {...result} />}
          <Outcomes {...result} />
        </section>
      )}
    </>
  );
}

export default function ComparePanel() {
  useStyles(css);
  const session = useSession();
  const baseline = session.baseline.value;
  if (baseline) return <Pinned baseline={baseline} />;
  return (
    <Empty icon={Pin} title="What did my change do?">
      <p>
        Pin this run, then edit it. The old run stays as ghosts on the canvas and dashed lines in the plot.
      </p>
      <Button variant="primary" class="compare-pin" onClick={() => session.pin(true)}>
        Pin as the baseline
      </Button>
    </Empty>
  );
}
