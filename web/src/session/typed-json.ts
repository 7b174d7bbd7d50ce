// The scenario's JSON as it was typed, joined with whatever has changed in the scenario since the typing began.
import type { Json, Scenario } from "../../../wasm/src/types/scenario.ts";
import { textOf } from "../files/mod-text.ts";
import { withEngine } from "../worker/client.ts";
import type { Typed } from "./document.ts";
import { merge } from "./merge.ts";
import type { Session } from "./session.ts";

const MAX_NAMED = 4;

/** The format follows from the rest, and a file is one text however it was written. */
function comparable({ format: _, files = {}, ...rest }: Scenario): Json {
  const texts = Object.entries(files).map(([path, file]) => [path, textOf(file)]);
  return { ...rest, ...(texts.length > 0 && { files: Object.fromEntries(texts) }) } as Json;
}

export type Joined =
  /** The text loses nothing as it stands. */
  | { kind: "as typed" }
  /** The text cannot be read, and the scenario has changes that it lacks. */
  | { kind: "unreadable" }
  | { kind: "joined"; scenario: Scenario }
  | { kind: "cancelled" };

/** Asks the user only where both have changed the same thing. */
export async function joinTyped(session: Session, typed: Typed, present: Scenario): Promise<Joined> {
  const [base, mine, theirs] = await withEngine(session.worker, (engine) =>
    Promise.all(
      [typed.base, typed.text, present].map(async (source) => (await engine.readScenario(source)).value),
    ),
  );
  const [old, other] = [comparable(base ?? {}), comparable(theirs ?? present)];
  if (JSON.stringify(old) === JSON.stringify(other)) return { kind: "as typed" };
  if (!mine) return { kind: "unreadable" };
  const { conflicts } = merge(old, comparable(mine), other, "mine");
  const named = conflicts.slice(0, MAX_NAMED).join(", ") + (conflicts.length > MAX_NAMED ? " and more" : "");
  const prefer =
    conflicts.length === 0
      ? "mine"
      : await session.notices.ask({
          title: "Two versions of the scenario",
          text: `Since you began to type in the JSON, the scenario has changed in the same place: ${named}. All other changes of both are kept.`,
          answers: { mine: "Use what I typed there", theirs: "Use the scenario's" },
        });
  if (!prefer) return { kind: "cancelled" };
  return { kind: "joined", scenario: merge(old, comparable(mine), other, prefer).value as Scenario };
}
