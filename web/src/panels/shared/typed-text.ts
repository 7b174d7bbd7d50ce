import type { TypeInfo } from "../../../../wasm/src/types/catalog.ts";
import type { Json } from "../../../../wasm/src/types/scenario.ts";

/** A value in a form. Undefined is a field left empty. */
export type Entered = Json | undefined;

const isNameList = (type: TypeInfo) => type.kind === "list" && type.of.kind === "string";

/** Text that is not of the type stays text, so that the core can say what is wrong with it. */
export function fromText(type: TypeInfo, text: string): Entered {
  if (text.trim() === "") return undefined;
  if (type.kind === "string" || type.kind === "entity") return text;
  if (isNameList(type)) return text.split(",").flatMap((name) => name.trim() || []);
  try {
    const value = JSON.parse(text);
    return typeof value === "number" && !Number.isFinite(value) ? text : value;
  } catch {
    return /^\s*[+-]?(\d+\.?\d*|\.\d+)\s*$/.test(text) ? Number(text) : text;
  }
}

export function toText(type: TypeInfo, value: Entered): string {
  if (value === undefined || value === null) return "";
  if (Array.isArray(value) && isNameList(type)) return value.join(", ");
  return typeof value === "string" ? value : JSON.stringify(value);
}
