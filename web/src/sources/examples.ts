import { withRetries } from "./retry.ts";

/** The gallery's order. Examples that are not named here follow by name. */
const TOUR = [
  "house-chase",
  "brawl",
  "reasons-add-up",
  "target-switch",
  "one-shot-arrival",
  "user-abort",
  "friendly-and-hostile",
  "instant-reasons",
  "decay-and-leash",
  "tuning-a-guard",
  "walk-back",
  "chase-cooldown",
  "unreachable-target",
  "guard-with-a-key",
  "heist",
  "maze-crowd",
  "lua-override",
  "simulation-levels",
  "timelines",
  "slod2-cheat",
  "town",
  "riot",
];

const files = import.meta.glob<string>("../../../examples/*.json", { query: "?raw", import: "default" });
const loaders = new Map(
  Object.entries(files).map(([path, load]) => [path.replace(/^.*\/|\.json$/g, ""), load]),
);

/** The examples' file names, without `.json`. */
export const EXAMPLES = [...new Set([...TOUR, ...loaders.keys()])];

export async function readExample(name: string): Promise<string> {
  const load = loaders.get(name);
  if (!load) throw new Error(`There is no example "${name}". There are: ${EXAMPLES.join(", ")}.`);
  return withRetries("The example", load);
}
