import { RotateCcw } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Catalog, FieldInfo } from "../../../../wasm/src/types/catalog.ts";
import type { Problem, Scenario } from "../../../../wasm/src/types/scenario.ts";
import { useSession } from "../../session/hooks.ts";
import { IconButton } from "../../ui/button.tsx";
import { Problems } from "../../ui/display.tsx";
import { sameJson } from "../shared/json.ts";
import { type Entered, toText } from "../shared/typed-text.ts";
import { ValueInput } from "../shared/value-input.tsx";

interface DataFieldProps {
  catalog: Catalog;
  field: FieldInfo;
  /** As the scenario has it; undefined for the default. */
  value: Entered;
  /** As the run has it, after patches and `SetSetting`. */
  inForce?: Entered;
  write(scenario: Scenario, value: Entered): Scenario | Promise<Scenario>;
}

/** One value of the scenario. It is applied when its control is left, and if refused stays there with why. */
export function DataField({ catalog, field, value, inForce, write }: DataFieldProps) {
  const session = useSession();
  const editable = session.editable.value;
  const [draft, setDraft] = useState<{ value: Entered } | null>(null);
  const [problems, setProblems] = useState<Problem[]>([]);
  /** The draft as it is before the next render, which a `change` event does not wait for. */
  const newest = useRef(draft);
  const written = value ?? field.default;

  const enter = (next: typeof draft) => {
    newest.current = next;
    setDraft(next);
  };

  useEffect(() => {
    enter(null);
    setProblems([]);
  }, [session.opened.value]);

  const commit = async () => {
    const entered = newest.current;
    if (!entered) return;
    const unchanged = sameJson(entered.value ?? field.default, written);
    const outcome = unchanged
      ? null
      : await session.edit(`the change of ${field.name}`, (scenario) => write(scenario, entered.value));
    const refused = outcome?.ok === false;
    setProblems(refused ? outcome.problems.map(({ severity, message }) => ({ severity, message })) : []);
    if (!refused && newest.current === entered) enter(null);
  };

  const reset = () => {
    enter({ value: undefined });
    void commit();
  };

  const changed = (field.default !== undefined && !sameJson(written, field.default)) || problems.length > 0;
  const overruled = !draft && inForce !== undefined && !sameJson(inForce, written);
  return (
    <div class="data-field" data-changed={changed} onChange={commit}>
      <ValueInput
        catalog={catalog}
        field={field}
        value={draft ? draft.value : written}
        onChange={(entered) => enter({ value: entered })}
        disabled={!editable}
        invalid={problems.length > 0}
        aside={
          changed &&
          editable &&
          field.default !== undefined && (
            <IconButton icon={RotateCcw} label={`Reset ${field.name}`} onClick={reset} />
          )
        }
      />
      {overruled && (
        <p class="data-overruled">
          A call or a patch has made this {toText(field.type, inForce) || "empty"}.
        </p>
      )}
      <Problems problems={problems} />
    </div>
  );
}
