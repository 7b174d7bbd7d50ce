import type { Problem } from "../../../wasm/src/types/scenario.ts";
import type { EventRow } from "../../../wasm/src/types/views.ts";

/** A `Warning` event as a problem to show in place. */
export function problemOf({ fields, place, isError }: EventRow): Problem {
  const code = String(fields.code);
  const where = place ? `${place.file}:${place.line}: ` : "";
  const text = String(fields.text);
  const message = text.startsWith(where) ? text.slice(where.length) : text;
  return { severity: isError ? "error" : "warning", code, message, ...place };
}
