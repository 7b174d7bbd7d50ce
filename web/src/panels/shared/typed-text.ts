import type { TypeInfo } from "../../../../wasm/src/types/catalog.ts";
import type { Json } from "../../../../wasm/src/types/scenario.ts";
import { isObject } from "./json.ts";

/** A value in a form. Undefined is a field left empty. */
export type Entered = Json | undefined;

/** `500..3000` is short for the random value `{"between": [500, 3000]}`, which would not fit into a field. */
const RANGE = /^\s*(-?\d+(?:\.\d+)?)\s*\.\.\s*(-?\d+(?:\.\d+)?)\s*$/;

const isNameList = (type: TypeInfo) => type.kind === "list" && type.of.kind === "string";

/** Such a list is typed as `Hall, (100, 250), Exit`. */
export const isPlaceList = (type: TypeInfo) =>
  type.kind === "list" && type.of.kind === "point" && !!type.of.role;

function placeFrom(text: string): Json {
  const point = text
    .match(/^\((.+),(.+)\)$/)
    ?.slice(1)
    .map(Number);
  return point?.every(Number.isFinite) ? point : text;
}

const isPlainPlace = (place: Json) =>
  typeof place === "string" ? !/[,()]|^\[/.test(place) : Array.isArray(place) && place.every(Number.isFinite);

/** Text that is not of the type stays text, so that the core can say what is wrong with it. */
export function fromText(type: TypeInfo, text: string): Entered {
  if (text.trim() === "") return undefined;
  if (type.kind === "string" || type.kind === "entity") return text;
  if (isNameList(type)) return text.split(",").flatMap((name) => name.trim() || []);
  if (isPlaceList(type) && !text.trim().startsWith("["))
    return text.match(/\([^)]*\)?|[^,\s][^,]*/g)?.map((place) => placeFrom(place.trim()));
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
  if (Array.isArray(value) && isPlaceList(type) && value.every(isPlainPlace))
    return value.map((place) => (Array.isArray(place) ? `(${place.join(", ")})` : place)).join(", ");
  const range = isObject(value) && Array.isArray(value.between) ? value.between.join("..") : "";
  if (RANGE.test(range)) return range;
  return typeof value === "string" ? value : JSON.stringify(value);
}
