import { ChevronLeft, ChevronRight } from "lucide-preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { LineHistory, LuaFrame } from "../../../../../wasm/src/types/studies.ts";
import { useSession } from "../../../session/hooks.ts";
import { type JobWork, useJob } from "../../../session/use-job.ts";
import { Button, IconButton } from "../../../ui/button.tsx";
import { count, formatNumber } from "../../../ui/format.ts";
import type { Debugger } from "./use-debugger.ts";

export type GoTo = (place: { file: string; line: number }) => void;

export const shortPlace = ({ file, line }: { file: string; line: number }) =>
  `${file.split("/").at(-1)}:${line}`;

function Frame({ frame, open, onGoTo }: { frame: LuaFrame; open: boolean; onGoTo: GoTo }) {
  const variables = [
    ...frame.locals.map((one) => ({ ...one, outer: false })),
    ...frame.upvalues.map((one) => ({ ...one, outer: true })),
  ];
  return (
    <details open={open}>
      <summary>
        {frame.function} <span class="muted">{shortPlace(frame)}</span>
      </summary>
      <dl class="debugger-variables mono">
        {variables.map(({ name, value, outer }, index) => (
          <div key={index}>
            <dt
              class={outer ? "muted" : ""}
              title={outer ? "A local of the code around this function" : undefined}
            >
              {name}
            </dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {!open && (
        <button type="button" class="debugger-link" onClick={() => onGoTo(frame)}>
          Show the line
        </button>
      )}
    </details>
  );
}

/** The stack and the variables of each time that the line ran in the step at the cursor. */
function Visits({
  state: { scenario, place },
  step,
  onGoTo,
}: {
  state: Debugger;
  step: number;
  onGoTo: GoTo;
}) {
  const [nth, setNth] = useState(0);
  const work = useMemo<JobWork<LineHistory> | null>(
    () => scenario && place && ((_, engine) => engine.lineHistory(scenario, { ...place, step })),
    [scenario, place, step],
  );
  const { result } = useJob(work);
  useEffect(() => setNth(0), [work]);
  const visit = result?.visits[nth];
  if (!result || !visit) return <progress aria-label="Replaying" />;
  return (
    <>
      {result.countAtStep > 1 && (
        <label class="row">
          <select value={nth} onChange={(event) => setNth(Number(event.currentTarget.value))}>
            {result.visits.map((_, index) => (
              <option key={index} value={index}>
                Time {index + 1}
              </option>
            ))}
          </select>
          <span class="muted">of {formatNumber(result.countAtStep)} in this step</span>
        </label>
      )}
      {visit.stack.map((frame, depth) => (
        <Frame key={depth} frame={frame} open={depth === 0} onGoTo={onGoTo} />
      ))}
    </>
  );
}

export function LineView({ state, onGoTo }: { state: Debugger; onGoTo: GoTo }) {
  const { cursor } = useSession();
  const { place, history } = state;
  if (!place)
    return (
      <p class="muted">
        Click a line to mark on the timeline when it ran, and to see its variables as they were.
      </p>
    );
  if (!history) return <progress aria-label="Replaying" />;
  if (history.count === 0) return <p>Line {place.line} never ran.</p>;

  const step = cursor.step.value;
  const [before, after] = [history.steps.findLast((at) => at < step), history.steps.find((at) => at > step)];
  const isThere = history.steps.includes(step) && !cursor.playing.value && cursor.seeking.value === null;
  const goTo = (at = step) => {
    cursor.pause();
    void cursor.seek(at);
  };
  const nearest = history.steps.includes(step) ? step : (after ?? before);
  return (
    <>
      <div class="row">
        <p class="grow">
          <strong>Line {place.line}</strong> ran {count(history.count, "time")}.
          {isThere && ` At step ${formatNumber(step)}, just before it:`}
        </p>
        {!isThere && !cursor.playing.value && (
          <Button onClick={() => goTo(nearest)}>Go to step {formatNumber(nearest ?? 0)}</Button>
        )}
        <IconButton
          icon={ChevronLeft}
          label="The step before at which it ran"
          disabled={before === undefined}
          onClick={() => goTo(before)}
        />
        <IconButton
          icon={ChevronRight}
          label="The next step at which it ran"
          disabled={after === undefined}
          onClick={() => goTo(after)}
        />
      </div>
      {isThere && <Visits state={state} step={step} onGoTo={onGoTo} />}
    </>
  );
}
