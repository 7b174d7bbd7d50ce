import { X } from "lucide-preact";
import { useMemo, useState } from "preact/hooks";
import type { Scenario } from "../../../../../wasm/src/types/scenario.ts";
import type { WatchValue } from "../../../../../wasm/src/types/studies.ts";
import { useQuery, useSession } from "../../../session/hooks.ts";
import { type JobWork, useJob } from "../../../session/use-job.ts";
import { IconButton } from "../../../ui/button.tsx";
import { formatNumber } from "../../../ui/format.ts";

/** The numbers of a watch over the run, as a line of stairs with a gap wherever it gave none. */
function Sparkline({ values }: { values: WatchValue[] }) {
  const { cursor } = useSession();
  const numbers = values.flatMap(({ number }) => number ?? []);
  if (numbers.length === 0) return null;
  const [low, high, last] = [Math.min(...numbers), Math.max(...numbers), values.at(-1)?.step || 1];
  const heightOf = (number: number) => (high > low ? (high - number) / (high - low) : 0.5).toFixed(3);
  const path = values.map(({ step, number }, index) => {
    if (number === null) return "";
    return (values[index - 1]?.number ?? null) === null
      ? `M${step} ${heightOf(number)}h0`
      : `H${step}V${heightOf(number)}`;
  });
  const seek = ({ offsetX, currentTarget }: PointerEvent) =>
    cursor.seek(Math.round((offsetX / (currentTarget as Element).clientWidth) * last));
  return (
    <div class="debugger-sparkline" onPointerDown={seek}>
      <svg
        viewBox={`0 0 ${last} 1`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`From ${formatNumber(low)} to ${formatNumber(high)}`}
      >
        <path d={path.join("")} />
        <path class="debugger-now" d={`M${Math.min(cursor.step.value, last)} 0v1`} />
      </svg>
      <small class="muted number">
        {formatNumber(low)} to {formatNumber(high)}
      </small>
    </div>
  );
}

function Watch({
  scenario,
  expression,
  onRemove,
}: {
  scenario: Scenario | null;
  expression: string;
  onRemove(): void;
}) {
  const { worker } = useSession();
  const now = useQuery(() => worker.runner.watch(expression), [expression]).value;
  const work = useMemo<JobWork<WatchValue[]> | null>(
    () => scenario && ((_, engine) => engine.watchOverRun(scenario, expression)),
    [scenario, expression],
  );
  const { result } = useJob(work);
  return (
    <li class="debugger-watch">
      <div class="row">
        <code class="grow">
          <span class="muted">{expression} = </span>
          <output data-tone={now?.failed ? "hostile" : undefined} aria-live="off">
            {now?.text}
          </output>
        </code>
        <IconButton icon={X} label={`Stop watching ${expression}`} onClick={onRemove} />
      </div>
      {result && <Sparkline values={result} />}
    </li>
  );
}

export function Watches({
  scenario,
  watches,
  onChange,
}: {
  scenario: Scenario | null;
  watches: string[];
  onChange(watches: string[]): void;
}) {
  const [typed, setTyped] = useState("");
  const add = (event: Event) => {
    event.preventDefault();
    if (typed.trim()) onChange([...new Set([...watches, typed.trim()])]);
    setTyped("");
  };
  return (
    <>
      <ul>
        {watches.map((expression) => (
          <Watch
            key={expression}
            scenario={scenario}
            expression={expression}
            onRemove={() => onChange(watches.filter((one) => one !== expression))}
          />
        ))}
      </ul>
      <form class="stack" onSubmit={add}>
        <input
          class="mono"
          aria-label="Add a watch"
          placeholder="Watch, such as FB2AggroManager.ActiveAggros:Num()"
          spellcheck={false}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </form>
    </>
  );
}
