import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { EVENT_TYPES, FINDING_CODES } from "../../../../wasm/src/constants.ts";
import type { JsonObject, Problem, Scenario } from "../../../../wasm/src/types/scenario.ts";
import { useCatalog, useSession } from "../../session/hooks.ts";
import { Button } from "../../ui/button.tsx";
import { Problems } from "../../ui/display.tsx";
import { EntityPicker } from "../shared/entity-picker.tsx";
import { withKey } from "../shared/json.ts";
import { NamePicker } from "../shared/pickers.tsx";
import { Choice, RangeInputs } from "./goal-form.tsx";

const MEASURE_KINDS = {
  count: "How many events",
  first: "The step of the first event",
  longest: "The longest span",
  total: "All spans together",
  lua: "What Lua returns at the end",
};

const FIRST_FILTER = { type: "ArrivalFired" };

function Caption({ children, text }: { text: string; children: ComponentChildren }) {
  return (
    <div class="field">
      <span>{text}</span>
      {children}
    </div>
  );
}

function TextInput(props: {
  label: string;
  value: unknown;
  placeholder?: string;
  onChange(text: string): void;
}) {
  return (
    <input
      aria-label={props.label}
      placeholder={props.placeholder}
      spellcheck={false}
      value={String(props.value ?? "")}
      onInput={(event) => props.onChange(event.currentTarget.value)}
    />
  );
}

/** Keys that it has no control for stay as they are. */
function FilterInputs({
  name,
  filter,
  onChange,
}: {
  name: string;
  filter: JsonObject;
  onChange(filter: JsonObject): void;
}) {
  const details = (useCatalog()?.eventKeys[String(filter.type)] ?? []).filter(
    ({ role, json }) => role !== "Entity" && !json,
  );
  const [chosen, setKey] = useState("");
  const detail =
    details.find((one) => one.name === chosen) ?? details.find((one) => one.name in filter) ?? details.at(0);
  const key = detail?.name ?? "";
  const control = (own: string) => ({
    label: `${name} ${own}`,
    value: String(filter[own] ?? ""),
    placeholder: "any",
    onChange: (text: string) => onChange(withKey(filter, own, text || undefined)),
  });
  const changeKey = (next: string) => {
    onChange(withKey(filter, key, undefined));
    setKey(next);
  };
  return (
    <div class="study-fields">
      <Caption text={name}>
        <Choice
          {...control("type")}
          options={EVENT_TYPES}
          onChange={(type) => onChange({ ...withKey(filter, key, undefined), type })}
        />
      </Caption>
      <Caption text="Of">
        <EntityPicker {...control("source")} />
      </Caption>
      <Caption text="Towards">
        <EntityPicker {...control("target")} />
      </Caption>
      {detail && (
        <Caption text="With">
          <div class="row">
            <Choice
              label={`${name} key`}
              options={details.map((one) => one.name)}
              value={key}
              onChange={changeKey}
            />
            {detail.role ? (
              <NamePicker key={key} {...control(key)} of={detail.role} />
            ) : detail.choices ? (
              <Choice {...control(key)} options={["", ...detail.choices]} />
            ) : (
              <TextInput {...control(key)} />
            )}
          </div>
        </Caption>
      )}
    </div>
  );
}

/** Applies one edit when it is submitted, and stays open with the problems if that is refused. */
function EditForm(props: {
  noun: string;
  change(scenario: Scenario): Scenario;
  onDone(): void;
  children: ComponentChildren;
}) {
  const session = useSession();
  const [problems, setProblems] = useState<Problem[]>([]);
  const submit = async (event: Event) => {
    event.preventDefault();
    const outcome = await session.edit(`saving the ${props.noun}`, props.change);
    if (outcome.ok) props.onDone();
    else setProblems(outcome.problems);
  };
  return (
    <form class="study-editor" aria-label={`The ${props.noun}`} onSubmit={submit}>
      {props.children}
      <Problems problems={problems} />
      <div class="row">
        <Button type="submit" variant="primary">
          Save the {props.noun}
        </Button>
        <Button variant="ghost" onClick={props.onDone}>
          Cancel
        </Button>
      </div>
    </form>
  );
}

export const measuresOf = (scenario: Scenario | null) =>
  (scenario?.measures ?? {}) as unknown as Record<string, JsonObject>;
export const checksOf = (scenario: Scenario | null) => (scenario?.checks ?? []) as unknown as JsonObject[];

/** Adds a measure, or with `editing` changes the one of that name. */
export function MeasureForm({ editing, onDone }: { editing?: string; onDone(): void }) {
  const old = measuresOf(useSession().scenario.peek())[editing ?? ""] ?? { count: FIRST_FILTER };
  const span = (old.longest ?? old.total) as JsonObject | undefined;
  const [name, setName] = useState(editing ?? "");
  const [kind, setKind] = useState(Object.keys(old)[0]);
  const [from, setFrom] = useState((old.count ?? old.first ?? span?.from ?? FIRST_FILTER) as JsonObject);
  const [to, setTo] = useState((span?.to ?? { type: "ChaseEnded" }) as JsonObject);
  const [lua, setLua] = useState(String(old.lua ?? ""));
  const isSpan = kind === "longest" || kind === "total";

  const change = (scenario: Scenario) => {
    const made = { name, [kind]: kind === "lua" ? lua : isSpan ? { from, to } : from };
    const all: JsonObject[] = Object.entries(measuresOf(scenario)).map(([key, measure]) =>
      key === editing ? made : { name: key, ...measure },
    );
    // The checks on a measure follow it to its new name.
    const follow = (condition: unknown) =>
      editing && (condition as JsonObject | undefined)?.measure === editing
        ? { ...(condition as JsonObject), measure: name }
        : condition;
    const checks = checksOf(scenario).map((check) => ({
      ...check,
      always: follow(check.always),
      sometimes: follow(check.sometimes),
    }));
    return { ...scenario, measures: editing ? all : [...all, made], checks } as unknown as Scenario;
  };
  return (
    <EditForm noun="measure" change={change} onDone={onDone}>
      <div class="study-fields">
        <Caption text="Name">
          <TextInput label="Name" placeholder="escaped" value={name} onChange={setName} />
        </Caption>
        <Caption text="Measures">
          <select aria-label="Measures" value={kind} onChange={(event) => setKind(event.currentTarget.value)}>
            {Object.entries(MEASURE_KINDS).map(([value, caption]) => (
              <option key={value} value={value}>
                {caption}
              </option>
            ))}
          </select>
        </Caption>
      </div>
      {kind === "lua" ? (
        <TextInput
          label="Lua"
          placeholder="return FB2AggroManager.ActiveAggros:Num()"
          value={lua}
          onChange={setLua}
        />
      ) : (
        <FilterInputs name={isSpan ? "From event" : "Event"} filter={from} onChange={setFrom} />
      )}
      {isSpan && <FilterInputs name="To event" filter={to} onChange={setTo} />}
    </EditForm>
  );
}

/** Adds a check, or with `editing` changes the one of that name. */
export function CheckForm({
  editing,
  measures,
  onDone,
}: {
  editing?: string;
  measures: string[];
  onDone(): void;
}) {
  const old = checksOf(useSession().scenario.peek()).find((check) => check.name === editing);
  const condition = (old?.always ?? old?.sometimes ?? { measure: measures[0] }) as JsonObject;
  const [name, setName] = useState(editing ?? "");
  const [when, setWhen] = useState(old?.sometimes ? "sometimes" : "always");
  const [kind, setKind] = useState(["finding", "lua"].find((key) => key in condition) ?? "measure");
  const [subjects, setSubjects] = useState<JsonObject>({
    measure: measures[0],
    finding: FINDING_CODES[0],
    ...condition,
  });
  const [range, setRange] = useState({ min: String(condition.min ?? ""), max: String(condition.max ?? "") });
  const subject = {
    value: String(subjects[kind] ?? ""),
    onChange: (text: string) => setSubjects({ ...subjects, [kind]: text }),
  };

  const change = (scenario: Scenario) => {
    const ends = Object.entries(range).filter(([, text]) => text && kind !== "lua");
    const made = {
      name,
      [when]: {
        [kind]: subject.value,
        ...Object.fromEntries(ends.map(([end, text]) => [end, Number(text)])),
      },
    };
    const all = checksOf(scenario).map((check) => (check.name === editing ? made : check));
    return { ...scenario, checks: editing ? all : [...all, made] } as unknown as Scenario;
  };
  return (
    <EditForm noun="check" change={change} onDone={onDone}>
      <Caption text="What it promises">
        <TextInput label="Name" placeholder="no pursuit takes ten minutes" value={name} onChange={setName} />
      </Caption>
      <div class="row study-goal">
        <Choice label="When it holds" options={["always", "sometimes"]} value={when} onChange={setWhen} />
        <Choice
          label="Kind of condition"
          options={["measure", "finding", "lua"]}
          value={kind}
          onChange={setKind}
        />
        {kind === "lua" ? (
          <TextInput {...subject} label="Lua" placeholder="return FB2AggroManager.ActiveAggros:Num() < 5" />
        ) : (
          <>
            <Choice {...subject} label="Subject" options={kind === "measure" ? measures : FINDING_CODES} />
            <RangeInputs name="Check" {...range} onChange={(part) => setRange({ ...range, ...part })} />
          </>
        )}
      </div>
    </EditForm>
  );
}
