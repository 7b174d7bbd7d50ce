import { Check, Plus, Trash2, Zap } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Catalog } from "../../../../wasm/src/types/catalog.ts";
import type { Problem, ScenarioCall } from "../../../../wasm/src/types/scenario.ts";
import { useSession } from "../../session/hooks.ts";
import { Button } from "../../ui/button.tsx";
import { Empty, Problems, Section } from "../../ui/display.tsx";
import { CallPicker, untouched } from "../api/call-form.tsx";
import { EventFilterInput } from "../shared/event-filter-input.tsx";
import { callText } from "../shared/json.ts";
import { fieldsOf } from "../shared/pickers.tsx";
import { ValueInput } from "../shared/value-input.tsx";
import { FoldingRow } from "./folding-row.tsx";

const NEW_TRIGGER: ScenarioCall = { when: { type: "Reached" }, call: "WalkTo" };

/** The arguments that a call starts with: the event's source and target stand for its first two entities. */
function firstArguments(catalog: Catalog, name: string) {
  const entities = ["$source", "$target"];
  const params = catalog.calls.find((call) => call.name === name)?.params ?? [];
  return params
    .filter((param) => param.default === undefined)
    .map(({ type }) => (type.kind === "entity" ? entities.shift() : untouched(type, catalog)) ?? null);
}

interface FormProps {
  catalog: Catalog;
  trigger: ScenarioCall;
  /** Its place in the scenario's calls, or null for a new one. */
  index: number | null;
  onDone(): void;
}

/** A trigger is applied whole, since its call and its arguments make sense only together. */
function TriggerForm({ catalog, trigger, index, onDone }: FormProps) {
  const session = useSession();
  const disabled = !session.editable.value;
  const [draft, setDraft] = useState(trigger);
  const [problems, setProblems] = useState<Problem[]>([]);
  const call = catalog.calls.find(({ name }) => name === draft.call) ?? catalog.calls[0];
  const change = (part: object) => setDraft((old) => ({ ...old, ...part }));

  const replaceBy = async (label: string, ...calls: ScenarioCall[]) => {
    const outcome = await session.edit(label, (scenario) => ({
      ...scenario,
      calls: (scenario.calls ?? []).toSpliced(index ?? Infinity, 1, ...calls),
    }));
    if (outcome.ok) onDone();
    else setProblems(outcome.problems.map(({ severity, message }) => ({ severity, message })));
  };
  const apply = (event: Event) => {
    event.preventDefault();
    void replaceBy(index === null ? "adding a trigger" : "the change of a trigger", draft);
  };
  const setArgument = (at: number, value: unknown) => {
    const args = call.params.map((_, other) => (other === at ? value : draft.args?.[other]) ?? null);
    while (args.at(-1) === null && call.params[args.length - 1].default !== undefined) args.pop();
    change({ args });
  };

  return (
    <form class="stack" aria-label="Trigger" onSubmit={apply}>
      <fieldset class="struct-input">
        <legend>When</legend>
        <EventFilterInput
          catalog={catalog}
          value={draft.when ?? {}}
          disabled={disabled}
          onChange={(when) => change({ when })}
        />
        {fieldsOf(catalog, catalog.roots.call)
          .filter(({ name }) => name === "after" || name === "repeat")
          .map((field) => (
            <ValueInput
              key={field.name}
              catalog={catalog}
              field={field}
              value={Reflect.get(draft, field.name)}
              disabled={disabled}
              onChange={(value) => change({ [field.name]: value })}
            />
          ))}
      </fieldset>
      <fieldset class="struct-input" disabled={disabled}>
        <legend>Then</legend>
        <CallPicker
          catalog={catalog}
          call={call}
          onPick={({ name }) =>
            name !== draft.call &&
            change({ call: name, args: firstArguments(catalog, name), expect: undefined })
          }
        />
        {call.params.map((param, at) => (
          <ValueInput
            key={`${call.name} ${param.name}`}
            catalog={catalog}
            field={param}
            value={draft.args?.[at] ?? undefined}
            onChange={(value) => setArgument(at, value)}
          />
        ))}
        <small class="muted">$source and $target stand for those of the event.</small>
      </fieldset>
      <Problems problems={problems} />
      {!disabled && (
        <div class="row">
          <Button type="submit" variant="primary" icon={Check}>
            Apply
          </Button>
          <Button icon={Trash2} onClick={index === null ? onDone : () => replaceBy("removing a trigger")}>
            {index === null ? "Discard" : "Remove"}
          </Button>
        </div>
      )}
    </form>
  );
}

/** The scenario's calls that wait for an event. */
export function Triggers({ catalog }: { catalog: Catalog }) {
  const session = useSession();
  const calls = session.scenario.value?.calls;
  const triggers = [...(calls ?? []).entries()].filter(([, call]) => call.when);
  const [open, setOpen] = useState<number | "new" | null>(null);
  useEffect(() => setOpen(null), [session.opened.value]);
  // An undo may put another call in the open one's place.
  useEffect(() => setOpen((old) => (old === "new" ? old : null)), [JSON.stringify(calls)]);
  const close = () => setOpen(null);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and its controls are disabled when read-only
    <div class="scroll" tabIndex={0}>
      <Section
        title="Calls that wait for an event"
        aside={
          session.editable.value && (
            <Button icon={Plus} onClick={() => setOpen("new")}>
              Add a trigger
            </Button>
          )
        }
      >
        {open === "new" && (
          <TriggerForm
            catalog={catalog}
            trigger={{ ...NEW_TRIGGER, args: firstArguments(catalog, NEW_TRIGGER.call) }}
            index={null}
            onDone={close}
          />
        )}
      </Section>
      {triggers.length === 0 && open !== "new" && (
        <Empty icon={Zap} title="No triggers yet">
          <p>
            A trigger makes a call when something happens: when the thief reaches the jewel, she picks it up.
          </p>
        </Empty>
      )}
      {triggers.map(([index, trigger]) => (
        <FoldingRow
          key={index}
          name={
            Object.values(trigger.when ?? {})
              .filter((part) => typeof part === "string")
              .join(" ") || "Any event"
          }
          note={callText(trigger.call, trigger.args)}
          open={open === index}
          onToggle={() => setOpen(open === index ? null : index)}
        >
          <TriggerForm catalog={catalog} trigger={trigger} index={index} onDone={close} />
        </FoldingRow>
      ))}
    </div>
  );
}
