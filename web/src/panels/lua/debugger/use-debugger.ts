import { useContext, useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { LineHistory, LuaTrace } from "../../../../../wasm/src/types/studies.ts";
import { useSeenScenario, useSession, VisibleContext } from "../../../session/hooks.ts";
import { type JobWork, useJob } from "../../../session/use-job.ts";
import { lineMarks } from "./line-marks.ts";

export type Debugger = ReturnType<typeof useDebugger>;

/**
 * What the run's Lua did, found by replays in workers of their own. `path` is the file on show. While it has
 * unapplied text its lines are not those that ran, so none is marked.
 */
export function useDebugger(path: string | undefined, isDirty: boolean) {
  const session = useSession();
  const visible = useContext(VisibleContext);
  const seen = useSeenScenario();
  const scenario = session.luaEnabled.value ? seen : null;
  const [clicked, setClicked] = useState<{ file: string; line: number } | null>(null);
  const seeksFailure = useRef(false);
  const text = JSON.stringify(scenario?.files?.[clicked?.file ?? ""]);
  const chosenIn = useMemo(() => text, [clicked]);
  // Once the file has changed, the number may be that of another line.
  const place = clicked?.file === path && !isDirty && text && text === chosenIn ? clicked : null;

  const traceWork = useMemo<JobWork<LuaTrace> | null>(
    () => (scenario?.files ? (_, engine) => engine.traceLua(scenario) : null),
    [scenario],
  );
  const trace = useJob(traceWork).result;

  const historyWork = useMemo<JobWork<LineHistory> | null>(
    () => scenario && place && ((_, engine) => engine.lineHistory(scenario, place)),
    [scenario, place],
  );
  const history = useJob(historyWork).result;

  useEffect(() => {
    session.cursor.markedSteps.value = history && visible ? history.steps : [];
    return () => {
      session.cursor.markedSteps.value = [];
    };
  }, [history, visible]);

  // Someone who comes from an error wants the moment of that error, and not whichever the cursor is at.
  useEffect(() => {
    if (!history || !seeksFailure.current) return;
    seeksFailure.current = false;
    const steps = history.failures.map(({ step }) => step);
    if (steps.length > 0 && !steps.includes(session.cursor.step.peek())) void session.cursor.seek(steps[0]);
  }, [history]);

  const coverage = isDirty ? undefined : trace?.coverage.find(({ file }) => file === path);
  const marks = useMemo(
    () =>
      path && /\.lua$/i.test(path)
        ? lineMarks(coverage, place?.line, (line) => setClicked({ file: path, line }))
        : [],
    [path, coverage, place],
  );
  const showError = ({ file, line }: { file?: string; line?: number }) => {
    if (!file || !line) return;
    seeksFailure.current = true;
    setClicked({ file, line });
  };
  useEffect(
    () => session.revealed.subscribe((reveal) => reveal?.panel === "lua" && showError(reveal.place ?? {})),
    [session],
  );
  return { scenario, trace, coverage, place, history, marks, showError };
}
