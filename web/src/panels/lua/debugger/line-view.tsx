import { ChevronLeft, ChevronRight } from "lucide-preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { LineHistory, LuaFrame } from "../../../../../wasm/src/types/studies.ts";
import { useSession } from "../../../session/hooks.ts";
import { type JobWork, useJob } from "../../../session/use-job.ts";
import { Button, IconButton } from "../../../ui/button.tsx";
import { Badge } from "../../../ui/display.tsx";
import { count, formatNumber } from "../../../ui/format.ts";
import type { Debugger } from "./use-debugger.ts";

/** As many as the engine gives for one request. */
const VISITS_AT_ONCE = 50;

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
function Visits({ state, step, onGoTo }: { state: Debugger; step: number; onGoTo: GoTo }) {
  const { scenario, place, history } = state;
  const failed = history?.failures.find((pass) => pass.step === step)?.index;
  const [nth, setNth] = useState(failed ?? 0);
  const firstVisit = nth - (nth % VISITS_AT_ONCE);
  const work = useMemo<JobWork<LineHistory> | null>(
    () => scenario && place && ((_, engine) => engine.lineHistory(scenario, { ...place, step, firstVisit })),
    [scenario, place, step, firstVisit],
  );
  const { result } = useJob(work);
  // The field stays while other visits are fetched, so that it keeps the focus.
  const passes = useRef(0);
  passes.current = result?.countAtStep ?? passes.current;
  const visit = result?.visits[nth - firstVisit];
  const choose = (number: number) =>
    number >= 1 && number <= passes.current && setNth(Math.floor(number) - 1);
  return (
    <>
      <div class="row">
        {passes.current > 1 && (
          <label class="row">
            Time
            <input
              type="number"
              min={1}
              max={passes.current}
              defaultValue={nth + 1}
              onInput={(event) => choose(event.currentTarget.valueAsNumber)}
            />
            <span class="muted">of {formatNumber(passes.current)} in this step</span>
          </label>
        )}
        {failed !== undefined && (
          <Badge tone="hostile">
            {nth === failed ? "It failed here" : `It failed at time ${failed + 1}`}
          </Badge>
        )}
      </div>
      {!visit && <progress aria-label="Replaying" />}
      {visit?.stack.map((frame, depth) => (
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
  const failure = history.failures.find((pass) => pass.step === step) ?? history.failures[0];
  const nearest = history.steps.includes(step) ? step : (after ?? before);
  return (
    <>
      <div class="row">
        <p class="grow">
          <strong>Line {place.line}</strong> ran {count(history.count, "time")}.
          {isThere && ` At step ${formatNumber(step)}, just before it:`}
        </p>
        {failure && !(isThere && failure.step === step) && (
          <Button onClick={() => goTo(failure.step)}>
            Go to its failure at step {formatNumber(failure.step)}
          </Button>
        )}
        {!failure && !isThere && !cursor.playing.value && (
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
      {isThere && (
        <Visits
          key={`${place.file}:${place.line}:${step}:${history.count}`}
          state={state}
          step={step}
          onGoTo={onGoTo}
        />
      )}
    </>
  );
}
