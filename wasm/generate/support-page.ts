// The manual's page on how much of the game's reference is simulated. See lua/include/aggroscope/lua/reference.hpp.
import { NOTICE } from "./catalog.ts";

interface Entry {
  owner: string;
  kind: string;
  name: string;
  support: string;
}

export interface Reference {
  entries: Entry[];
  enums: Record<string, Record<string, number>>;
}

const INTRODUCTION = `<!-- ${NOTICE} -->

# What is simulated

This page lists what the game's reference has for aggro, the chase and pseudo-simulation, and then what scripts can use
around them. It is generated from the lists that the simulation runs on. Nothing here was run against the game.

| it is | meaning |
|---|---|
| simulated | It works by the rules of this manual. |
| stand-in | It gets the warning \`not-simulated\`, unless a test gives a [stand-in](../../docs/lua.md#stand-ins) for it. |
| ignored | A field about something that a run does not have, such as animation. It is read without a warning. |
| missing | Using it gets the warning \`not-simulated\`, and does nothing. |

Any class, method, component, enum or console command that is not listed takes a stand-in. Any script command or
condition that is not listed is missing, and so are the override points of every other class.
`;

const codeList = (names: string[]) => names.map((name) => `\`${name}\``).join(", ");

function groupBy(entries: Entry[], keyOf: (entry: Entry) => string): [string, Entry[]][] {
  return [...new Set(entries.map(keyOf))].map((key) => [
    key,
    entries.filter((entry) => keyOf(entry) === key),
  ]);
}

function section([owner, entries]: [string, Entry[]]): string {
  const rows = groupBy(entries, ({ kind, support }) => `${kind} | ${support}`).map(
    ([cells, alike]) => `| ${cells} | ${codeList(alike.map(({ name }) => name))} |\n`,
  );
  return `## ${owner}\n\n| kind | it is | names |\n|---|---|---|\n${rows.join("")}`;
}

export function supportPage({ entries, enums }: Reference): string {
  const ofEnums = `## Enums\n\nThese are under \`inzoi\`, with the game's numbers: ${codeList(Object.keys(enums).sort())}.\n`;
  return [INTRODUCTION, ...groupBy(entries, ({ owner }) => owner).map(section), ofEnums].join("\n");
}
