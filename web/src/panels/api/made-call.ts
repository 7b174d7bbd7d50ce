import type { Catalog } from "../../../../wasm/src/types/catalog.ts";
import type { Json, Scenario, ScenarioCall } from "../../../../wasm/src/types/scenario.ts";
import type { Session } from "../../session/session.ts";
import { sameJson } from "../shared/json.ts";

/** A call made from the panel, with enough to find its place in the scenario after other edits. */
export interface MadeCall {
  step: number;
  call: string;
  args: Json[];
  result: Json;
  /** It went into the scenario, as any call does that may change something. */
  joined: boolean;
  /** How many such calls came before it in its step. */
  changesBefore: number;
}

function changesIn(calls: ScenarioCall[], step: number, catalog: Catalog): number[] {
  const queries = new Set(catalog.calls.filter(({ query }) => query).map(({ name }) => name));
  return calls.flatMap((call, index) => (call.step === step && !queries.has(call.call) ? [index] : []));
}

function isSame(call: ScenarioCall, made: MadeCall): boolean {
  return call.step === made.step && call.call === made.call && sameJson(call.args ?? [], made.args);
}

export async function makeCall(
  session: Session,
  catalog: Catalog,
  call: string,
  args: Json[],
  keep: boolean,
) {
  const before = session.scenario.peek();
  const outcome = await session.call(call, args, { keep });
  if (!outcome.ok) return { made: null, outcome };
  const { result } = outcome;
  const step = session.cursor.step.peek();
  const after = session.scenario.peek();
  const stored =
    after?.calls === before?.calls ? undefined : after?.calls?.findLast((other) => other.step === step);
  const changesBefore = changesIn(before?.calls ?? [], step, catalog).length;
  const made: MadeCall = { step, call, args: stored?.args ?? args, result, joined: !!stored, changesBefore };
  return { made, outcome };
}

/** The stretch of the scenario's calls in which this one stands or would stand: from one change of its step to the next. */
function placeOf(
  calls: ScenarioCall[],
  made: MadeCall,
  catalog: Catalog,
): { at: number; end: number } | null {
  const changes = changesIn(calls, made.step, catalog);
  if (changes.length < made.changesBefore) return null;
  const from = changes[made.changesBefore - 1] ?? -1;
  // The calls are put in order of step on reading, so the end of the list is the end of this step.
  const end = changes[made.changesBefore] ?? calls.length;
  const isIt = (other: ScenarioCall, index: number) =>
    index > from &&
    isSame(other, made) &&
    (made.joined || (index < end && sameJson(other.expect, made.result)));
  return { at: calls.findIndex(isIt), end };
}

export function withExpect(scenario: Scenario, made: MadeCall, catalog: Catalog): Scenario {
  const { step, call, args, result: expect } = made;
  const calls = scenario.calls ?? [];
  const place = placeOf(calls, made, catalog);
  if (!place) throw new Error("The calls that led to this result are no longer in the scenario.");
  const { at, end } = place;
  if (at >= 0) return { ...scenario, calls: calls.with(at, { ...calls[at], expect }) };
  if (made.joined) throw new Error("That call is no longer in the scenario.");
  return { ...scenario, calls: calls.toSpliced(end, 0, { step, call, args, expect }) };
}

/** The same call with the same result elsewhere in the step is another fact, and does not count. */
export function isKept({ calls = [] }: Scenario, made: MadeCall, catalog: Catalog): boolean {
  const call = calls[placeOf(calls, made, catalog)?.at ?? -1];
  return call !== undefined && sameJson(call.expect, made.result);
}
