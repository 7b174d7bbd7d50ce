import { Gamepad2, MapPin, PauseCircle, Smile, SquareParking, Zap } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Point } from "../../../../wasm/src/types/scenario.ts";
import type { Details } from "../../../../wasm/src/types/views.ts";
import { useSession, useViewer } from "../../session/hooks.ts";
import { Switch } from "../../ui/controls.tsx";
import { Avatar, Badge, EntityChip, Section } from "../../ui/display.tsx";
import { count, formatDistance, formatNumber } from "../../ui/format.ts";
import { actionText } from "./actions.ts";

export const pointText = ([x, y]: Point) => `${Math.round(x)}, ${Math.round(y)}`;
const timeText = (hhmm: number) => String(hhmm).padStart(4, "0").replace(/(..)$/, ":$1");

/** `children` stand before the name. */
export function Heading({ details, children }: { details: Details; children: ComponentChildren }) {
  const { showsRecording } = useViewer();
  const marks = [
    { on: details.stunned, icon: Zap, text: "Hit reaction" },
    { on: details.possessed, icon: Gamepad2, text: "Possessed" },
    { on: details.state !== "Simulate", icon: SquareParking, text: "Parked" },
    { on: !details.tickEnabled, icon: PauseCircle, text: "Tick off" },
    { on: details.emotion !== null, icon: Smile, text: details.emotion },
  ].filter(({ on }) => on);
  return (
    <div class="section details-heading">
      {children}
      <Avatar entity={details} size={36} />
      <div class="grow">
        <h2 class="truncate">{details.name}</h2>
        <p class="muted truncate">
          {actionText(details.action, showsRecording)} {details.chase?.target.name}
        </p>
      </div>
      <div class="details-marks">
        {marks.map(({ icon, text }) => (
          <Badge key={text} tone="neutral" icon={icon}>
            <span class="truncate">{text}</span>
          </Badge>
        ))}
      </div>
    </div>
  );
}

export function Fact({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

function Belongings({ id }: { id: number }) {
  const objects = useViewer().cursor.frame.value?.objects ?? [];
  const groups = {
    Fetches: objects.filter(({ fetcher }) => fetcher === id),
    Carries: objects.filter(({ holder, place }) => holder === id && place === "Hand"),
    Inventory: objects.filter(({ holder, place }) => holder === id && place === "Inventory"),
  };
  return Object.entries(groups).map(
    ([caption, group]) =>
      group.length > 0 && (
        <Fact key={caption} name={caption}>
          {group.map(({ name }) => name).join(", ")}
        </Fact>
      ),
  );
}

function autonomyText({ switchedOn, blocked }: Details["autonomy"]): string {
  if (blocked) return switchedOn ? "Blocked by chase aggro" : "Switched off, and blocked by chase aggro";
  return switchedOn ? "Free" : "Switched off";
}

export function State({ details }: { details: Details }) {
  const session = useSession();
  const { chase, walkBack } = details;
  const switchFor = (label: string, call: string, value: boolean) => (
    <Switch
      label={label}
      value={value}
      onChange={async (on) => session.report(`${call} failed.`, await session.call(call, [details.name, on]))}
    />
  );
  return (
    <Section title="State" aside={<span class="number">id {details.id}</span>}>
      <dl class="facts number">
        <Fact name="Autonomy">{autonomyText(details.autonomy)}</Fact>
        {chase && (
          <>
            <Fact name="Chase">
              <EntityChip entity={chase.target} />
              {chase.arrivalRadius !== null && (
                <span class="muted">arrives within {formatDistance(chase.arrivalRadius)}</span>
              )}
            </Fact>
            <Fact name="Aim">
              {pointText(chase.aim)} <span class="muted">timer at {count(chase.timer, "step")}</span>
            </Fact>
          </>
        )}
        {walkBack && <Fact name="Walks back to">{pointText(walkBack)}</Fact>}
        <Belongings id={details.id} />
        <Fact name="Position">
          {pointText(details.position)} <span class="muted">facing {Math.round(details.facing)}°</span>
        </Fact>
        <Fact name="Speed">{formatNumber(details.speed)} cm/s</Fact>
        <Fact name="Level">{details.level}</Fact>
        <Fact name="Group">{details.group}</Fact>
      </dl>
      {session.editable.value && (
        <div class="details-switches">
          {switchFor("Autonomy", "SetAutonomy", details.autonomy.switchedOn)}
          {switchFor("Possessed", "SetPossessed", details.possessed)}
        </div>
      )}
    </Section>
  );
}

/** A field of any component: numbers are rounded, and a list or a record is written out on one line. */
function valueText(value: unknown): string {
  if (value === null) return "none";
  if (typeof value === "number") return formatNumber(value);
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value !== "object") return String(value);
  const parts = Array.isArray(value)
    ? value.map((item) => (typeof item === "object" && item ? `(${valueText(item)})` : valueText(item)))
    : Object.entries(value).map(([key, member]) => `${key} ${valueText(member)}`);
  return parts.join(", ") || "none";
}

/** `arrivalRadius` as `Arrival radius`. */
function wordsOf(name: string): string {
  const words = name.replace(/(?<=[a-z])[A-Z]/g, " $&").toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** One section for each component that the entity has, folded away. A new component needs no code here. */
export function Components({ details }: { details: Details }) {
  const components = Object.entries(details.components as Record<string, object>);
  if (components.length === 0) return null;
  return (
    <details>
      <summary class="section muted components">Inner state, as a save holds it</summary>
      {components.map(([name, fields]) => (
        <Section key={name} title={wordsOf(name)}>
          <dl class="facts number">
            {Object.entries(fields).map(([key, value]) => (
              <Fact key={key} name={wordsOf(key)}>
                {valueText(value)}
              </Fact>
            ))}
          </dl>
        </Section>
      ))}
    </details>
  );
}

export function Schedules({ details: { timeline } }: { details: Details }) {
  if (!timeline) return null;
  return (
    <Section title="Timeline" aside={<span class="truncate">{timeline.id}</span>}>
      <ol class="schedules">
        {timeline.schedules.map(({ start, end, site, days, current }, index) => (
          <li key={index} aria-current={current}>
            <span class="number muted">
              {timeText(start)}–{timeText(end)}
            </span>
            <span class="truncate grow">{site}</span>
            {days.length % 7 > 0 && <span class="muted">{days.map((day) => day.slice(0, 3)).join(" ")}</span>}
            {current && (
              <Badge tone="accent" icon={MapPin}>
                Now
              </Badge>
            )}
          </li>
        ))}
      </ol>
    </Section>
  );
}
