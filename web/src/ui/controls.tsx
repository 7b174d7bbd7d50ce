import { Search } from "lucide-preact";
import type { ComponentChildren } from "preact";

interface InputProps<T> {
  label: string;
  value: T;
  onChange(value: T): void;
}

export function Switch({ label, value, onChange, disabled }: InputProps<boolean> & { disabled?: boolean }) {
  return (
    <label class="switch">
      <span class="grow">{label}</span>
      <input
        type="checkbox"
        role="switch"
        checked={value}
        aria-checked={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    </label>
  );
}

export function SearchInput({ label, value, onChange }: InputProps<string>) {
  return (
    <label class="search">
      <Search size={14} aria-hidden="true" />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

/** A choice among a few. `options` maps each value to its caption. */
export function Segmented<T extends string>(props: InputProps<T> & { options: Record<T, string> }) {
  return (
    <fieldset class="segmented" aria-label={props.label}>
      {(Object.keys(props.options) as T[]).map((key) => (
        <button
          key={key}
          type="button"
          aria-pressed={key === props.value}
          onClick={() => props.onChange(key)}
        >
          {props.options[key]}
        </button>
      ))}
    </fieldset>
  );
}

/** A caption above the one control inside it. */
export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}
