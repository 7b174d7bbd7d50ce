// A three-way merge of JSON, for text that was typed while the scenario went on changing.
import type { Json } from "../../../wasm/src/types/scenario.ts";

/** Undefined is a key that is absent. */
type Part = Json | undefined;

export interface Merged {
  value: Part;
  /** The paths at which both sides changed the same thing in different ways. */
  conflicts: string[];
}

const same = (a: Part, b: Part) => JSON.stringify(a) === JSON.stringify(b);
const isObject = (part: Part): part is Record<string, Json> => part?.constructor === Object;

/** A point or a call's arguments mean something only as a whole, so only lists of records are merged item by item. */
const isRecordList = (part: Part): part is Json[] => Array.isArray(part) && part.every(isObject);

/** Where each item of `base` is in `changed`, in rising order, or -1. */
function placesIn(changed: Json[], base: Json[]): number[] {
  const texts = changed.map((item) => JSON.stringify(item));
  let next = 0;
  return base.map((item) => {
    const place = texts.indexOf(JSON.stringify(item), next);
    if (place >= 0) next = place + 1;
    return place;
  });
}

/** `other` with what `grown` has added round `base`, if it has only added. */
function withAdditions(base: Json[], grown: Json[], other: Json[]): Json[] | undefined {
  for (let start = 0; start + base.length <= grown.length; start++) {
    const end = start + base.length;
    if (same(grown.slice(start, end), base)) return [...grown.slice(0, start), ...other, ...grown.slice(end)];
  }
  return undefined;
}

/** Gives both sides' changes. Where they conflict, the side that `prefer` names wins. */
export function merge(base: Part, mine: Part, theirs: Part, prefer: "mine" | "theirs"): Merged {
  const conflicts: string[] = [];

  function conflict<T>(mine: T, theirs: T, path: string): T {
    conflicts.push(path);
    return prefer === "mine" ? mine : theirs;
  }

  function mergeParts(base: Part, mine: Part, theirs: Part, path: string): Part {
    if (same(mine, base) || same(mine, theirs)) return theirs;
    if (same(theirs, base)) return mine;
    // An empty list or table is left out of a scenario, so one that is absent counts as empty.
    const [asObjects, asLists] = [{}, []].map((empty) => [base, mine, theirs].map((part) => part ?? empty));
    if (asObjects.every(isObject)) {
      const keys = new Set([...Object.keys(asObjects[1]), ...Object.keys(asObjects[2])]);
      const entries = [...keys].map((key) => {
        const [old, own, other] = asObjects.map((object) => object[key]);
        return [key, mergeParts(old, own, other, path ? `${path}.${key}` : key)];
      });
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    }
    if (asLists.every(isRecordList)) return mergeLists(asLists[0], asLists[1], asLists[2], path);
    return conflict(mine, theirs, path);
  }

  /** The items that neither side touched part the lists into stretches, which are merged one by one. */
  function mergeLists(base: Json[], mine: Json[], theirs: Json[], path: string): Json[] {
    const [inMine, inTheirs] = [placesIn(mine, base), placesIn(theirs, base)];
    const merged: Json[] = [];
    let from = [0, 0, 0];
    for (let index = 0; index <= base.length; index++) {
      const to =
        index < base.length ? [index, inMine[index], inTheirs[index]] : [index, mine.length, theirs.length];
      if (to.includes(-1)) continue;
      const [old, own, other] = [base, mine, theirs].map((list, side) => list.slice(from[side], to[side]));
      merged.push(...mergeStretch(old, own, other, path, from[1]), ...base.slice(index, index + 1));
      from = to.map((place) => place + 1);
    }
    return merged;
  }

  function mergeStretch(base: Json[], mine: Json[], theirs: Json[], path: string, at: number): Json[] {
    if (same(mine, theirs)) return mine;
    const added = withAdditions(base, theirs, mine) ?? withAdditions(base, mine, theirs);
    if (added) return added;
    if (mine.length !== base.length || theirs.length !== base.length)
      return conflict(mine, theirs, `${path}[${at}]`);
    return base.map(
      (old, index) => mergeParts(old, mine[index], theirs[index], `${path}[${at + index}]`) ?? null,
    );
  }

  return { value: mergeParts(base, mine, theirs, ""), conflicts };
}
