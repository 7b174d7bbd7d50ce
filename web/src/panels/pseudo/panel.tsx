import type { Json } from "../../../../wasm/src/types/scenario.ts";
import type { PseudoView } from "../../../../wasm/src/types/views.ts";
import { useQuery, useSession } from "../../session/hooks.ts";
import { useStyles } from "../../theme/styles.ts";
import { Switch } from "../../ui/controls.tsx";
import { Section } from "../../ui/display.tsx";
import { count, formatNumber } from "../../ui/format.ts";
import { isObject } from "../shared/json.ts";
import { Day } from "./day.tsx";
import { Levels } from "./levels.tsx";
import { EntityNotes, TaskList } from "./lists.tsx";
import css from "./pseudo.css?inline";
import { Saves } from "./saves.tsx";

const LISTED = 6;

function cheatReport(result: Json): string {
  if (isObject(result)) return `Woke ${count(Number(result.Count), "entity", "entities")}.`;
  return `Switched off ${count(Number(result), "entity", "entities")}.`;
}

function Cheat({ view }: { view: PseudoView }) {
  const session = useSession();
  const toggle = async (on: boolean) => {
    const name = on ? "DisableB2TickForSLOD2Entities" : "RestoreB2TickForDisabledEntities";
    const { ok, result } = session.report(`${name} failed.`, await session.call(name));
    if (ok) session.notices.show({ tone: "info", text: cheatReport(result) });
  };
  const { total } = view.tracked;
  return (
    <Section
      title="SLOD2 cheat"
      aside={total > 0 && <span class="number">{formatNumber(total)} tracked</span>}
    >
      <Switch
        label="Turn off the tick of SLOD2 entities"
        value={view.cheatActive}
        disabled={!session.editable.value}
        onChange={toggle}
      />
      <EntityNotes label="Tracked entities" page={view.tracked} note={({ since }) => `since ${since}`} />
    </Section>
  );
}

export default function PseudoPanel() {
  useStyles(css);
  const view = useQuery((inspect) => inspect.pseudo({ limit: LISTED }), []).value;
  if (!view) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may hold no control when read-only
    <div class="scroll" tabIndex={0}>
      <Levels levels={view.levels} />
      <Cheat view={view} />
      <Day />
      <TaskList title="Tasks of parked entities" tasks={view.tasks}>
        None. A parked entity has one for its timeline and one for its messages.
      </TaskList>
      <TaskList title="Tick-disabled tasks" tasks={view.tickDisabledTasks}>
        None. An entity with a timeline or messages has one while its tick is off.
      </TaskList>
      {view.temporarilyEnabled.total > 0 && (
        <Section title="Awake for a moment" aside={formatNumber(view.temporarilyEnabled.total)}>
          <EntityNotes
            label="Temporarily enabled entities"
            page={view.temporarilyEnabled}
            note={({ secondsLeft }) => `${formatNumber(secondsLeft)} s left`}
          />
        </Section>
      )}
      <Saves slots={view.slots} />
    </div>
  );
}
