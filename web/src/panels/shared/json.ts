import type { Json, JsonObject } from "../../../../wasm/src/types/scenario.ts";

export const sameJson = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A copy with one key set, or left out if the value is undefined. */
export function withKey<T>(
  object: Record<string, T> | undefined,
  key: string,
  value: NoInfer<T> | undefined,
) {
  const { [key]: _, ...others } = object ?? {};
  return value === undefined ? others : { ...object, [key]: value };
}

/** A call as a programmer would write it. */
export function callText(name: string, args: Json[] = []): string {
  return `${name}(${args.map((arg) => JSON.stringify(arg)).join(", ")})`;
}
