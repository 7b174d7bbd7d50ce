import { useId } from "preact/hooks";
import type { Catalog, TypeInfo } from "../../../../wasm/src/types/catalog.ts";
import type { JsonObject } from "../../../../wasm/src/types/scenario.ts";
import { withKey } from "./json.ts";
import type { Entered } from "./typed-text.ts";
import { ValueInput } from "./value-input.tsx";

interface ChoiceProps {
  label: string;
  choices: string[];
  value: Entered;
  disabled?: boolean;
  onChange(value: string | undefined): void;
}

function Choice({ label, choices, value, disabled, onChange }: ChoiceProps) {
  const id = useId();
  return (
    <div class="value-input">
      <label for={id}>{label}</label>
      <div class="value-control">
        <select
          id={id}
          disabled={disabled}
          onChange={(event) => onChange(event.currentTarget.value || undefined)}
        >
          <option value="">Any</option>
          {choices.map((choice) => (
            <option key={choice} selected={choice.toLowerCase() === String(value).toLowerCase()}>
              {choice}
            </option>
          ))}
        </select>
      </div>
    </div>
  );
}

interface EventFilterProps {
  catalog: Catalog;
  value: JsonObject;
  disabled?: boolean;
  onChange(filter: JsonObject): void;
}

/** A type of event, and a field for each key that such an event has. A field that is left empty matches anything. */
export function EventFilterInput({ catalog, value, disabled, onChange }: EventFilterProps) {
  const keysOf = (type: Entered) => catalog.eventKeys[String(type)] ?? [];
  const own = keysOf(value.type);
  // A filter that was written by hand may have others, such as `step`.
  const others = Object.keys(value).filter((key) => key !== "type" && !own.some(({ name }) => name === key));
  const keys: typeof own = [...own, ...others.map((name) => ({ name, json: true }))];
  const changeType = (type: string | undefined) => {
    const kept = Object.entries(value).filter(
      ([key]) => key === "step" || keysOf(type).some(({ name }) => name === key),
    );
    onChange({ ...(type && { type }), ...Object.fromEntries(kept) });
  };
  return (
    <>
      <Choice
        label="event"
        choices={catalog.eventTypes}
        value={value.type}
        disabled={disabled}
        onChange={changeType}
      />
      {keys.map(({ name, role, choices, json }) => {
        const props = {
          value: value[name],
          disabled,
          onChange: (entered: Entered) => onChange(withKey(value, name, entered)),
        };
        const type: TypeInfo = json ? { kind: "any" } : { kind: "string", role };
        return choices ? (
          <Choice {...props} key={name} label={name} choices={choices} />
        ) : (
          <ValueInput
            {...props}
            key={name}
            catalog={catalog}
            field={{ name, type, help: "", default: "Any" }}
          />
        );
      })}
    </>
  );
}
