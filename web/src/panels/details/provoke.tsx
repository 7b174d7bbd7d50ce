import { useState } from "preact/hooks";
import type { Problem } from "../../../../wasm/src/types/scenario.ts";
import type { Details } from "../../../../wasm/src/types/views.ts";
import { useSession } from "../../session/hooks.ts";
import { Button } from "../../ui/button.tsx";
import { Problems } from "../../ui/display.tsx";
import { FIRST_AMOUNT, FIRST_REASON, someoneBesides } from "../shared/first-guess.ts";
import { EntityPicker, NamePicker } from "../shared/pickers.tsx";
import { fromText } from "../shared/typed-text.ts";

/** `AddAggro` from the selection, with a likely target filled in. */
export function Provoke({ details }: { details: Details }) {
  const session = useSession();
  const [target, setTarget] = useState(
    details.holders[0]?.source.name ?? someoneBesides(session, details.name) ?? "",
  );
  const [reason, setReason] = useState(FIRST_REASON);
  const [amount, setAmount] = useState(String(FIRST_AMOUNT));
  const [problems, setProblems] = useState<Problem[]>([]);

  const add = async (event: Event) => {
    event.preventDefault();
    const value = fromText({ kind: "integer" }, amount) ?? null;
    const outcome = await session.call("AddAggro", [details.name, target, value, reason]);
    const refusal: Problem = { severity: "warning", message: "AddAggro returned false. Events tells why." };
    setProblems(outcome.result === false ? [refusal] : outcome.problems);
  };

  return (
    <>
      <form class="provoke" onSubmit={add}>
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
      <Problems problems={problems} />
    </>
  );
}
