import { Crown, Flag, Footprints, Hand, Hourglass, Plus, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Details, EntryView, ReasonView } from "../../../../wasm/src/types/views.ts";
import { useEditor } from "../../session/hooks.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Badge, EntityChip, Section } from "../../ui/display.tsx";
import { formatNumber } from "../../ui/format.ts";
import { toneOf } from "../shared/tones.ts";
import { Provoke } from "./provoke.tsx";

const AT_FIRST = 8;
/** Bars are measured against a round number, so that decay shows as a bar getting shorter. */
const SCALE_STEP = 100;
const SHADES = [1, 0.6, 0.34];

const FLAGS = [
  { key: "top", text: "Top", icon: Crown, help: "The largest total: only this entry can start a chase" },
  { key: "chasing", text: "Chasing", icon: Footprints, help: "bChasingActionRunning" },
  { key: "arrivalFired", text: "Arrived", icon: Flag, help: "bArrivalFired" },
  { key: "arrivalDeferred", text: "Deferred", icon: Hourglass, help: "bArrivalDeferred" },
  { key: "userAborted", text: "Aborted", icon: Hand, help: "bUserAborted" },
] as const;

const shade = (index: number) => ({ opacity: SHADES[index % SHADES.length] });

function scaleOf(entries: EntryView[]): number {
  return Math.ceil(Math.max(1, ...entries.map(({ total }) => total)) / SCALE_STEP) * SCALE_STEP;
}

function Flags({ entry }: { entry: EntryView }) {
  return FLAGS.filter(({ key }) => entry[key]).map(({ key, text, icon, help }) => (
    <Badge key={key} icon={icon} title={help} tone={key === "chasing" ? "accent" : "plain"}>
      {text}
    </Badge>
  ));
}

function Bar({ reasons, scale }: { reasons: ReasonView[]; scale: number }) {
  return (
    <div class="reason-bar">
      {reasons.map(({ reason, value, disposition }, index) => (
        <span
          key={reason}
          title={`${reason} ${value}`}
          data-tone={toneOf(disposition)}
          style={{ ...shade(index), width: `${(100 * value) / scale}%` }}
        />
      ))}
    </div>
  );
}

function Reason({ reason, index }: { reason: ReasonView; index: number }) {
  const traits = [
    reason.disposition.toLowerCase(),
    !reason.chases && "instant",
    reason.leash && (reason.leash.exceeded ? "past its leash" : "leashed"),
  ];
  return (
    <li class="reason" data-tone={toneOf(reason.disposition)}>
      <i style={shade(index)} />
      <span class="truncate">{reason.reason}</span>
      <span class="muted grow truncate">{traits.filter(Boolean).join(", ")}</span>
      <span class="number">{reason.value}</span>
    </li>
  );
}

function Entry({ entry, scale }: { entry: EntryView; scale: number }) {
  const session = useEditor();
  const { source, target } = entry;
  const remove = async () =>
    session?.report(
      "Could not remove it.",
      await session.call("RemoveAggroForTarget", [source.name, target.name]),
    );
  return (
    <li class="entry" data-top={entry.top}>
      <div class="entry-head">
        <EntityChip entity={target} />
        <span class="entry-flags">
          <Flags entry={entry} />
        </span>
        <strong class="number">{entry.total}</strong>
        {session && <IconButton icon={X} label={`Remove aggro on ${target.name}`} onClick={remove} />}
      </div>
      <Bar reasons={entry.reasons} scale={scale} />
      <ul>
        {entry.reasons.map((reason, index) => (
          <Reason key={reason.reason} reason={reason} index={index} />
        ))}
      </ul>
    </li>
  );
}

function FirstFew({ children }: { children: ComponentChildren[] }) {
  const [all, setAll] = useState(false);
  return (
    <>
      <ul class="stack">{all ? children : children.slice(0, AT_FIRST)}</ul>
      {children.length > AT_FIRST && (
        <Button variant="ghost" onClick={() => setAll(!all)}>
          {all ? "Show fewer" : `Show ${formatNumber(children.length - AT_FIRST)} more`}
        </Button>
      )}
    </>
  );
}

export function Entries({ details }: { details: Details }) {
  const editable = useEditor() !== null;
  const [provoking, setProvoking] = useState(false);
  const entries = details.entries.toSorted((a, b) => b.total - a.total);
  const scale = scaleOf(entries);
  const toggle = editable && (
    <Button icon={Plus} aria-pressed={provoking} onClick={() => setProvoking(!provoking)}>
      Provoke
    </Button>
  );
  return (
    <Section title="Holds aggro on" aside={toggle}>
      {provoking && editable && <Provoke details={details} />}
      {entries.length === 0 ? (
        <p class="muted">Nobody, at this step.</p>
      ) : (
        <FirstFew>
          {entries.map((entry) => (
            <Entry key={entry.target.id} entry={entry} scale={scale} />
          ))}
        </FirstFew>
      )}
    </Section>
  );
}

export function Holders({ details: { holders, holderCount } }: { details: Details }) {
  if (holderCount === 0) return null;
  const scale = scaleOf(holders);
  const extent = holderCount > holders.length ? `largest ${holders.length} of ` : "";
  return (
    <Section title="Targeted by" aside={<span class="number">{extent + formatNumber(holderCount)}</span>}>
      <FirstFew>
        {holders.map((entry) => (
          <li key={entry.source.id} class="holder">
            <div class="entry-head">
              <EntityChip entity={entry.source} />
              <span class="entry-flags">
                <Flags entry={{ ...entry, top: false }} />
              </span>
              <span class="muted truncate">{entry.topReason}</span>
              <strong class="number">{entry.total}</strong>
            </div>
            <Bar reasons={entry.reasons} scale={scale} />
          </li>
        ))}
      </FirstFew>
    </Section>
  );
}
