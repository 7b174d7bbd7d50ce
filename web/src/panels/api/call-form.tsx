import { Play } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { CallInfo, Catalog, FieldInfo, TypeInfo } from "../../../../wasm/src/types/catalog.ts";
import type { Json } from "../../../../wasm/src/types/scenario.ts";
import { useSession } from "../../session/hooks.ts";
import type { CallOutcome } from "../../session/session.ts";
import { Button } from "../../ui/button.tsx";
import { Badge } from "../../ui/display.tsx";
import { formatNumber } from "../../ui/format.ts";
import { CallProblems } from "../shared/call-problems.tsx";
import { Combobox, matching } from "../shared/combobox.tsx";
import { FIRST_AMOUNT, FIRST_REASON, someoneBesides } from "../shared/first-guess.ts";
import { OWNERS } from "../shared/owners.ts";
import type { Entered } from "../shared/typed-text.ts";
import { ValueInput } from "../shared/value-input.tsx";
import { type MadeCall, makeCall } from "./made-call.ts";

/** What a required parameter holds before it has been touched. */
export function untouched(type: TypeInfo, catalog: Catalog): Entered {
  if (type.kind === "boolean") return false;
  if (type.kind === "integer") return FIRST_AMOUNT;
  if (type.kind === "string" && type.role === "Aggro") return FIRST_REASON;
  if (type.kind === "point") return [0, 0];
  const named = type.kind === "named" ? catalog.types[type.name] : undefined;
  if (named?.kind === "enum") return named.values[0].name;
  return named && {};
}

/** Calls share what was entered for a parameter of the same name and type. */
const keyOf = ({ name, type }: FieldInfo) => `${name} ${JSON.stringify(type)}`;

export function CallPicker({
  catalog,
  call,
  onPick,
}: {
  catalog: Catalog;
  call: CallInfo;
  onPick(call: CallInfo): void;
}) {
  const [typed, setTyped] = useState<string | null>(null);
  const options = catalog.calls.map(({ name, owner }) => ({ value: name, hint: OWNERS[owner].title }));
  const enter = (text: string) => {
    const named = catalog.calls.find(({ name }) => name === text);
    setTyped(named ? null : text);
    if (named) onPick(named);
  };
  return (
    <div class="call-picker" onFocusOut={() => setTyped(null)}>
      <Combobox
        label="Call"
        value={typed ?? call.name}
        onChange={enter}
        suggest={(text) => matching(options, text)}
      />
    </div>
  );
}

function StepNote({ call }: { call: CallInfo }) {
  const { cursor, editable } = useSession();
  if (!call.query && !editable.value) return "This inspector is read-only";
  return `${call.query ? "Reads" : "Joins the scenario"} at step ${formatNumber(cursor.step.value)}`;
}

export function CallForm({ catalog, onMade }: { catalog: Catalog; onMade(made: MadeCall): void }) {
  const session = useSession();
  const selected = session.selected.value;
  const [call, setCall] = useState(catalog.calls[0]);
  const [entered, setEntered] = useState<Record<string, Entered>>({});
  const [outcome, setOutcome] = useState<CallOutcome>();
  const subject = call.params.find(({ type }) => type.kind === "entity");

  useEffect(() => setOutcome(undefined), [call, session.opened.value]);
  useEffect(() => setEntered({}), [session.opened.value]);
  useEffect(() => {
    if (subject && selected !== null) setEntered((old) => ({ ...old, [keyOf(subject)]: selected }));
  }, [selected, subject && keyOf(subject)]);

  const shown = (param: FieldInfo): Entered => {
    if (keyOf(param) in entered || param.default !== undefined) return entered[keyOf(param)];
    if (param.type.kind !== "entity") return untouched(param.type, catalog);
    return someoneBesides(session, subject && param !== subject ? String(shown(subject)) : undefined);
  };

  const make = async (keep: boolean) => {
    const args: Json[] = call.params.map((param) => shown(param) ?? param.default ?? null);
    const { made, outcome } = await makeCall(session, catalog, call.name, args, keep);
    setOutcome(outcome);
    if (made) onMade(made);
  };

  const submit = (event: Event) => {
    event.preventDefault();
    void make(false);
  };

  return (
    <div class="section">
      <CallPicker catalog={catalog} call={call} onPick={setCall} />
      <p>{call.help}</p>
      <div class="row">
        <Badge>{OWNERS[call.owner].title}</Badge>
        {call.query && <Badge tone="friendly">Only reads</Badge>}
        {call.overridable && <Badge tone="accent">Override point</Badge>}
      </div>
      <form class="stack" aria-label={call.name} onSubmit={submit}>
        <div>
          {call.params.map((param) => (
            <ValueInput
              key={keyOf(param)}
              catalog={catalog}
              field={param}
              value={shown(param)}
              onChange={(value) => setEntered((old) => ({ ...old, [keyOf(param)]: value }))}
            />
          ))}
        </div>
        {outcome && <CallProblems outcome={outcome} onKeep={() => make(true)} />}
        <div class="row">
          <span class="grow muted number">
            <StepNote call={call} />
          </span>
          <Button
            type="submit"
            variant="primary"
            icon={Play}
            disabled={!call.query && !session.editable.value}
          >
            Call
          </Button>
        </div>
      </form>
    </div>
  );
}
