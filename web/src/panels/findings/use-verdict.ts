import { useContext, useMemo, useRef } from "preact/hooks";
import type { Scenario } from "../../../../wasm/src/types/scenario.ts";
import type { Measured, Verdict } from "../../../../wasm/src/types/studies.ts";
import { useQuery, useViewer, VisibleContext } from "../../session/hooks.ts";
import { Session } from "../../session/session.ts";
import { type Job, type JobWork, useJob } from "../../session/use-job.ts";

/** So that several panels need not each play the same run. */
const played = new WeakMap<Scenario, { lua: boolean; measured: Measured }>();

const hasChecks = ({ checks, measures }: Scenario) => Boolean(checks || measures);

/** Plays the whole run in a worker of its own, if `isWanted`, since measures and checks are about its end. */
export function useMeasured(isWanted: (scenario: Scenario) => boolean = () => true): Job<Measured, unknown> {
  const viewer = useViewer();
  const session = viewer instanceof Session ? viewer : null;
  const lua = session?.luaEnabled.value ?? true;
  const seen = useRef<Scenario | null>(null);
  const present = session?.scenario.value ?? null;
  if (useContext(VisibleContext)) seen.current = present;
  const scenario = seen.current;

  const known = useMemo(() => {
    const last = scenario && played.get(scenario);
    return last?.lua === lua ? last.measured : undefined;
  }, [scenario, lua]);
  const work = useMemo<JobWork<Measured> | null>(() => {
    if (!scenario || known || !isWanted(scenario)) return null;
    return async (_, engine) => {
      const measured = await engine.measure(scenario, { lua });
      played.set(scenario, { lua, measured });
      return measured;
    };
  }, [scenario, lua]);
  const job = useJob(work);
  return known ? { running: false, result: known, problems: [] } : job;
}

export interface PageVerdict extends Verdict {
  checksHeld: number;
  /** The checks are still being played. */
  pending: boolean;
}

/** The verdict on the run as far as it has been played, with the checks of the whole run. */
export function useVerdict(): PageVerdict | undefined {
  const soFar = useQuery((inspect) => inspect.verdict(), []).value;
  const { running, result, problems } = useMeasured(hasChecks);
  if (!soFar) return undefined;
  const ofChecks =
    result?.verdict.failures.filter(({ kind }) => kind === "check" || kind === "measure") ?? [];
  const unusable = problems.map(({ message }) => ({
    kind: "measure" as const,
    name: "",
    step: null,
    text: message,
  }));
  return {
    ...soFar,
    failures: [...soFar.failures, ...ofChecks, ...unusable],
    notes: result?.verdict.notes ?? soFar.notes,
    checksHeld: result?.checks.filter(({ held }) => held).length ?? 0,
    pending: running,
  };
}
