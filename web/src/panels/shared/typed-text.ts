import type { TypeInfo } from "../../../../wasm/src/types/catalog.ts";
import type { Json } from "../../../../wasm/src/types/scenario.ts";
import { isObject } from "./json.ts";

/** A value in a form. Undefined is a field left empty. */
export type Entered = Json | undefined;

/** `500..3000` is short for the random value `{"between": [500, 3000]}`, which would not fit into a field. */
const RANGE = /^\s*(-?\d+(?:\.\d+)?)\s*\.\.\s*(-?\d+(?:\.\d+)?)\s*$/;

const isNameList = (type: TypeInfo) => type.kind === "list" && type.of.kind === "string";

/** Text that is not of the type stays text, so that the core can say what is wrong with it. */
export function fromText(type: TypeInfo, text: string): Entered {
  if (text.trim() === "") return undefined;
  if (type.kind === "string" || type.kind === "entity") return text;
  if (isNameList(type)) return text.split(",").flatMap((name) => name.trim() || []);
  const range = text.match(RANGE);
  if (range) return { between: [Number(range[1]), Number(range[2])] };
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
  const range = isObject(value) && Array.isArray(value.between) ? value.between.join("..") : "";
  if (RANGE.test(range)) return range;
  return typeof value === "string" ? value : JSON.stringify(value);
}
