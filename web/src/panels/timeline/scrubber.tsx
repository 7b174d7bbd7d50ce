import { useMemo, useRef, useState } from "preact/hooks";
import { STEPS_PER_SECOND } from "../../../../wasm/src/constants.ts";
import type { Mark } from "../../../../wasm/src/types/views.ts";
import { useQuery, useViewer } from "../../session/hooks.ts";
import { formatNumber, roundStep } from "../../ui/format.ts";
import { useSize } from "../../ui/use-size.ts";

/** A pointer this many pixels from a mark means that mark. */
const SNAP = 5;
const TICK_SPACING = 72;

/** Each kind has a shape of its own, drawn from a point on the track's top edge. Later ones lie on top. */
const MARK_KINDS: Record<Mark["kind"], { name: string; shape: string }> = {
  arrival: { name: "Arrival", shape: "m-2 25a2 2 0 1 0 4 0a2 2 0 1 0-4 0" },
  call: { name: "Call", shape: "m0 2.5l4 4l-4 4l-4-4z" },
  passed: { name: "Passed", shape: "m-3.5 16.5l2.5 2.5l4.5-6" },
  warning: { name: "Warning", shape: "m0 20l4.5 8h-9z" },
  finding: { name: "Finding", shape: "m-.75 28v-15h8.5l-2.5 3.5l2.5 3.5h-7v8z" },
  failed: { name: "Failed", shape: "m-3.5 12.5l7 7m0-7l-7 7" },
  note: { name: "Note", shape: "m-4 12h8v6h-5l-3 3z" },
  difference: { name: "Difference", shape: "m-.75 28v-15h8.5l-2.5 3.5l2.5 3.5h-7v8z" },
};

/** The steps across the track. While the run is open-ended it grows in strides, so that marks hold still. */
function spanOf(length: number, openEnded: boolean): number {
  if (!openEnded && length > 0) return length;
  const stride = roundStep(Math.max(length / 4, 10 * STEPS_PER_SECOND));
  return (Math.floor(length / stride) + 1) * stride;
}

function Ruler({ span, width }: { span: number; width: number }) {
  const stride = Math.max(roundStep((span * TICK_SPACING) / width), 1);
  const ticks = Array.from({ length: Math.floor(span / stride) + 1 }, (_, index) => index * stride);
  return ticks.map((step) => (
    <span key={step} class="scrubber-tick" style={{ left: `${(100 * step) / span}%` }}>
      {(1 - step / span) * width > 40 && formatNumber(step)}
    </span>
  ));
}

function Marks({ marks, span, width }: { marks: Mark[]; span: number; width: number }) {
  return (
    <svg class="scrubber-marks" aria-hidden="true">
      {Object.entries(MARK_KINDS).map(([kind, { shape }]) => {
        const own = marks.filter((mark) => mark.kind === kind);
        const path = own.map(({ step }) => `M${((step / span) * width).toFixed(1)} 0${shape}`).join("");
        return <path key={kind} data-mark={kind} d={path} />;
      })}
    </svg>
  );
}

/** One stroke for each pixel that has a marked step. */
function MarkedSteps({ span, width }: { span: number; width: number }) {
  const steps = useViewer().cursor.markedSteps.value;
  const pixels = new Set(steps.map((step) => Math.round((step / span) * width)));
  return (
    <svg class="scrubber-marks scrubber-marked-steps" aria-hidden="true">
      <path d={[...pixels].map((x) => `M${x} 1v28`).join("")} />
    </svg>
  );
}

function Tip({ step, marks, share }: { step: number; marks: Mark[]; share: number }) {
  return (
    <div class="scrubber-tip floating" style={{ left: `${100 * share}%`, translate: `${-100 * share}%` }}>
      <strong class="number">Step {formatNumber(step)}</strong>
      {marks.map(({ kind, label, count }) => (
        <p key={kind} class="truncate">
          <span data-mark={kind}>{MARK_KINDS[kind].name}</span> {label}
          {count > 1 && ` and ${formatNumber(count - 1)} more`}
        </p>
      ))}
    </div>
  );
}

export function Scrubber() {
  const { cursor } = useViewer();
  const track = useRef<HTMLDivElement>(null);
  const width = useSize(track).width || 1;
  const [pointed, setPointed] = useState<number | null>(null);
  const resolution = Math.ceil(width / 7);
  const { value: marks } = useQuery((inspect) => inspect.marks({ resolution }), [resolution]);

  const frame = cursor.frame.value;
  const step = cursor.seeking.value ?? cursor.step.value;
  const held = useRef<number | null>(null);
  // The track keeps its scale under a drag, which could otherwise push its own end away for ever.
  const span = held.current ?? spanOf(cursor.length.value, cursor.openEnded.value);
  const percent = (at: number) => `${Math.min((100 * at) / span, 100)}%`;

  const exactAt = (event: PointerEvent) => {
    const left = track.current?.getBoundingClientRect().left ?? 0;
    return Math.min(Math.max((event.clientX - left) / width, 0), 1) * span;
  };
  const stepNear = (exact: number, snap: boolean) => {
    const gap = (mark: Mark) => (Math.abs(mark.step - exact) / span) * width;
    const near = marks?.filter((mark) => snap && gap(mark) <= SNAP).sort((a, b) => gap(a) - gap(b));
    return near?.[0]?.step ?? Math.round(exact);
  };

  const hovered = pointed === null ? null : stepNear(pointed, held.current === null);

  const jumpToMark = (event: KeyboardEvent) => {
    if (event.key !== "PageUp" && event.key !== "PageDown") return;
    event.preventDefault();
    const steps = marks?.map((mark) => mark.step).sort((a, b) => a - b) ?? [];
    const next = event.key === "PageUp" ? steps.findLast((at) => at < step) : steps.find((at) => at > step);
    if (next !== undefined) void cursor.seek(next);
  };

  const backdrop = useMemo(
    () => (
      <>
        <Ruler span={span} width={width} />
        <MarkedSteps span={span} width={width} />
        <Marks marks={marks ?? []} span={span} width={width} />
      </>
    ),
    [marks, span, width],
  );

  return (
    <div
      ref={track}
      class="scrubber"
      role="slider"
      tabIndex={0}
      aria-label="Step"
      aria-valuemin={0}
      aria-valuemax={Math.max(span, step)}
      aria-valuenow={cursor.step.value}
      aria-busy={cursor.seeking.value !== null}
      onKeyDown={jumpToMark}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        held.current = span;
        void cursor.seek(stepNear(exactAt(event), true));
      }}
      onPointerMove={(event) => {
        setPointed(exactAt(event));
        if (held.current !== null) void cursor.seek(exactAt(event));
      }}
      onLostPointerCapture={() => (held.current = null)}
      onPointerLeave={() => setPointed(null)}
    >
      <div class="scrubber-track">
        <div class="scrubber-played" style={{ width: percent(frame?.horizon ?? 0) }} />
        <div class="scrubber-past" style={{ width: percent(cursor.step.value) }} />
        <div class="scrubber-beyond" style={{ left: percent(cursor.length.value) }} />
      </div>
      {backdrop}
      <div class="scrubber-head" style={{ left: percent(step) }} />
      {hovered !== null && (
        <Tip
          step={hovered}
          share={hovered / span}
          marks={marks?.filter((mark) => mark.step === hovered) ?? []}
        />
      )}
    </div>
  );
}
