import { useState } from "preact/hooks";
import type { Details } from "../../../../wasm/src/types/views.ts";
import { useSession } from "../../session/hooks.ts";
import type { CallOutcome } from "../../session/session.ts";
import { Button } from "../../ui/button.tsx";
import { CallProblems } from "../shared/call-problems.tsx";
import { EntityPicker } from "../shared/entity-picker.tsx";
import { FIRST_AMOUNT, FIRST_REASON, someoneBesides } from "../shared/first-guess.ts";
import { NamePicker } from "../shared/pickers.tsx";
import { fromText } from "../shared/typed-text.ts";

/** `AddAggro` from the selection, with a likely target filled in. */
export function Provoke({ details }: { details: Details }) {
  const session = useSession();
  const [target, setTarget] = useState(
    details.holders[0]?.source.name ?? someoneBesides(session, details.name) ?? "",
  );
  const [reason, setReason] = useState(FIRST_REASON);
  const [amount, setAmount] = useState(String(FIRST_AMOUNT));
  const [outcome, setOutcome] = useState<CallOutcome>();

  const add = async (keep: boolean) => {
    const value = fromText({ kind: "integer" }, amount) ?? null;
    const made = await session.call("AddAggro", [details.name, target, value, reason], { keep });
    const unexplained = made.result === false && made.problems.length === 0;
    const message = "AddAggro returned false. Events tells why.";
    setOutcome(unexplained ? { ...made, problems: [{ severity: "warning", message }] } : made);
  };

  return (
    <>
      <form
        class="provoke"
        onSubmit={(event) => {
          event.preventDefault();
          void add(false);
        }}
      >
        <EntityPicker label="Target" placeholder="Target" value={target} onChange={setTarget} />
        <input
          type="text"
          inputMode="numeric"
          aria-label="Amount"
          value={amount}
          onInput={(event) => setAmount(event.currentTarget.value)}
        />
        <NamePicker of="Aggro" label="Reason" placeholder="Reason" value={reason} onChange={setReason} />
        <Button type="submit" variant="primary">
          Add aggro
        </Button>
      </form>
      {outcome && <CallProblems outcome={outcome} onKeep={() => add(true)} />}
    </>
  );
}
