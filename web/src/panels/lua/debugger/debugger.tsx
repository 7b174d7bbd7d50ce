import { useEffect, useState } from "preact/hooks";
import type { LuaTrace } from "../../../../../wasm/src/types/studies.ts";
import { useSession } from "../../../session/hooks.ts";
import { useStyles } from "../../../theme/styles.ts";
import { Segmented } from "../../../ui/controls.tsx";
import { count, formatNumber } from "../../../ui/format.ts";
import css from "./debugger.css?inline";
import { type GoTo, LineView, shortPlace } from "./line-view.tsx";
import type { Debugger } from "./use-debugger.ts";
import { Watches } from "./watches.tsx";

function Prints({ trace, onGoTo }: { trace?: LuaTrace; onGoTo: GoTo }) {
  const { cursor } = useSession();
  if (!trace?.allPrints)
    return <p class="muted">What the run prints is listed here, with tables and entries spelt out.</p>;
  return (
    <ul class="debugger-prints mono">
      {trace.prints.map((print, index) => (
        <li key={index}>
          <button
            type="button"
            class="debugger-link number"
            title="Go to this step"
            onClick={() => cursor.seek(print.step)}
          >
            {formatNumber(print.step)}
          </button>
          <button type="button" class="debugger-link" title="Show the line" onClick={() => onGoTo(print)}>
            {shortPlace(print)}
          </button>
          <span>{print.text}</span>
        </li>
      ))}
      {trace.allPrints > trace.prints.length && (
        <li class="muted">and {formatNumber(trace.allPrints - trace.prints.length)} more</li>
      )}
    </ul>
  );
}

/** Under the editor: the chosen line's past, the watches and the prints. */
export function DebuggerPane({ state, onGoTo }: { state: Debugger; onGoTo: GoTo }) {
  useStyles(css);
  const [tab, setTab] = useState<"line" | "watches" | "prints">("line");
  const [watches, setWatches] = useState<string[]>([]);
  useEffect(() => void (state.place && setTab("line")), [state.place]);

  const { trace, coverage } = state;
  const tabs = {
    line: "Line",
    watches: "Watches",
    prints: trace?.allPrints ? `Prints (${formatNumber(trace.allPrints)})` : "Prints",
  };
  const ran = coverage?.lines.filter((line) => line.count > 0).length ?? 0;
  return (
    <section class="debugger" aria-label="Debugger">
      <div class="row debugger-head">
        <Segmented label="What to show" options={tabs} value={tab} onChange={(next) => setTab(next)} />
        {coverage && (
          <span class="grow muted number truncate">
            {formatNumber(ran)} of {count(coverage.lines.length, "line")} ran
          </span>
        )}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="debugger-body" tabIndex={0}>
        {tab === "line" && <LineView state={state} onGoTo={onGoTo} />}
        {tab === "watches" && <Watches scenario={state.scenario} watches={watches} onChange={setWatches} />}
        {tab === "prints" && <Prints trace={trace} onGoTo={onGoTo} />}
      </div>
    </section>
  );
}
