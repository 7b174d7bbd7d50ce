import type { Json } from "../../../../wasm/src/types/scenario.ts";

const ONE_LINE = 44;
const MAX_SHOWN = 20_000;

/** A value as JSON, indented when it is long and has parts, and cut short when it is huge. */
export function JsonText({ value, label }: { value: Json; label: string }) {
  const line = JSON.stringify(value);
  const flat = Array.isArray(value) && value.every((item) => typeof item !== "object");
  const text = flat || line.length <= ONE_LINE ? line : JSON.stringify(value, null, 2);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <output class="json-text mono" aria-label={label} tabIndex={0}>
      {text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text}
    </output>
  );
}
