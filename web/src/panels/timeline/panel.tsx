import { useComputed } from "@preact/signals";
import {
  Check,
  ChevronLeft,
  ChevronRight,
  Flag,
  Pause,
  Play,
  Repeat,
  SkipBack,
  TriangleAlert,
  X,
} from "lucide-preact";
import { useState } from "preact/hooks";
import { SPEEDS } from "../../session/cursor.ts";
import { useEditor, useQuery, useViewer } from "../../session/hooks.ts";
import { refusal } from "../../session/problems.ts";
import { useStyles } from "../../theme/styles.ts";
import { IconButton } from "../../ui/button.tsx";
import { Badge } from "../../ui/display.tsx";
import { count, formatNumber } from "../../ui/format.ts";
import { useVerdict } from "../findings/use-verdict.ts";
import { Scrubber } from "./scrubber.tsx";
import css from "./timeline.css?inline";

function Transport() {
  const { cursor } = useViewer();
  const playing = cursor.playing.value;
  return (
    <div class="transport">
      <IconButton icon={SkipBack} label="To the start" shortcut="Home" onClick={() => cursor.seek(0)} />
      <IconButton icon={ChevronLeft} label="A step back" shortcut="←" onClick={() => cursor.stepBy(-1)} />
      <IconButton
        icon={playing ? Pause : Play}
        label={playing ? "Pause" : "Play"}
        shortcut="Space"
        variant="primary"
        class="play"
        onClick={() => cursor.toggle()}
      />
      <IconButton icon={ChevronRight} label="A step forward" shortcut="→" onClick={() => cursor.stepBy(1)} />
    </div>
  );
}

/** The run's length, which the user can set. */
function Length() {
  const session = useEditor();
  const length = useViewer().cursor.length.value;
  const [typed, setTyped] = useState<string | null>(null);
  const shown = typed ?? formatNumber(length);
  const apply = async (text: string) => {
    if (!session) return;
    const steps = Number(text.replace(/[\s,]/g, "") || length);
    const outcome = Number.isNaN(steps)
      ? refusal(`Expected a number of steps, but found "${text}".`)
      : await session.edit("the change of length", (scenario) => ({ ...scenario, steps }));
    setTyped(null);
    if (session.report("Could not change the length.", outcome).ok && session.cursor.length.peek() > steps)
      session.notices.show({ tone: "info", text: "A run always lasts until its last call." });
  };
  return (
    <label class="run-length" title={session ? "Playing past the end lengthens the run." : undefined}>
      of
      <input
        type="text"
        inputMode="numeric"
        aria-label="Length of the run"
        style={{ width: `${shown.length + 1.5}ch` }}
        disabled={!session}
        value={shown}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={(event) => apply(event.currentTarget.value)}
      />
    </label>
  );
}

function Readout() {
  const { cursor } = useViewer();
  const step = useComputed(() => formatNumber(cursor.step.value));
  const clock = useComputed(() => {
    const now = cursor.frame.value?.clock;
    return now ? `${now.weekday.slice(0, 3)} ${now.time}` : "…";
  });
  return (
    <div class="readout number" style={{ "--digits": formatNumber(cursor.length.value).length }}>
      <div>
        <strong>Step {step}</strong> <Length />
      </div>
      <span>{clock}</span>
    </div>
  );
}

function FindingsBadge() {
  const session = useViewer();
  const found = useQuery((inspect) => inspect.findings(), []).value?.length ?? 0;
  if (found === 0) return null;
  return (
    <button type="button" class="row" onClick={() => session.reveal("findings")}>
      <Badge tone="neutral" icon={Flag}>
        {count(found, "finding")}
      </Badge>
    </button>
  );
}

function Verdict() {
  const session = useViewer();
  const verdict = useVerdict();
  const passed = verdict && !verdict.pending ? verdict.expectsHeld + verdict.checksHeld : 0;
  const failed = verdict?.failures.length ?? 0;
  const warnings = verdict?.warnings.length ?? 0;
  return (
    <div class="verdict number">
      {failed > 0 ? (
        <button type="button" class="row" onClick={() => session.reveal("findings")}>
          <Badge tone="hostile" icon={X} title={verdict?.failures[0].text}>
            {formatNumber(failed)} failed. Why?
          </Badge>
        </button>
      ) : (
        passed > 0 && (
          <Badge tone="friendly" icon={Check} title="The expects and checks that held">
            {formatNumber(passed)} passed
          </Badge>
        )
      )}
      {warnings > 0 && (
        <Badge tone="neutral" icon={TriangleAlert}>
          {count(warnings, "warning")}
        </Badge>
      )}
      <FindingsBadge />
    </div>
  );
}

function Pace() {
  const { speed, looping } = useViewer().cursor;
  return (
    <div class="pace">
      <IconButton
        icon={Repeat}
        label="Loop"
        aria-pressed={looping.value}
        onClick={() => (looping.value = !looping.value)}
      />
      <select
        aria-label="Speed"
        value={speed.value}
        onChange={(event) => (speed.value = Number(event.currentTarget.value))}
      >
        {SPEEDS.map((value) => (
          <option key={value} value={value}>
            {Number.isFinite(value) ? `${value}×` : "Max"}
          </option>
        ))}
      </select>
    </div>
  );
}

export default function TimelinePanel() {
  useStyles(css);
  return (
    <div class="timeline">
      <Transport />
      <Readout />
      <Scrubber />
      <Verdict />
      <Pace />
    </div>
  );
}
