import type { Engine, Json, Problem, Scenario, Simulation } from "../../../wasm/src/index.ts";
import type { EventRow } from "../../../wasm/src/types/views.ts";
import { problemOf } from "./warnings.ts";

/** The most events of one type that are reported of one call. */
const MOST_REPORTED = 1000;

/** What came of a call. */
export interface CallReport {
  result: Json;
  /** Its warnings, and why it failed if it did. */
  problems: Problem[];
  /** What Lua printed, and how many earlier lines there were no room for. */
  printed: string[];
  unprinted: number;
  /** It ran but failed, and the run has been put back as it was. */
  takenBack: boolean;
  /** The scenario with the call in it. Null if the call only read, or was taken back. */
  scenario: Scenario | null;
}

/** Makes a call, and unless `keep` is set takes it back if it fails. `before` is the scenario so far. */
export function makeCall(
  simulation: Simulation,
  [name, args]: [string, Json[]],
  before: Scenario,
  keep: boolean,
): CallReport {
  const { inspect } = simulation;
  const { revision, step, events: firstEvent } = inspect.status();
  const changed = () => inspect.status().revision !== revision;
  const takeBack = () => {
    if (!changed()) return;
    simulation.replace(before);
    simulation.seek(step);
  };
  const linesSoFar = () => inspect.events({ types: ["Log"], limit: 0 }).past;
  const raised = (type: EventRow["type"]) =>
    inspect.events({ types: [type], limit: MOST_REPORTED }).rows.filter(({ id }) => id >= firstEvent);

  const linesBefore = linesSoFar();
  let result: Json;
  try {
    result = simulation.call(name, args);
  } catch (error) {
    // A call on a crowd may be refused halfway through it.
    takeBack();
    throw error;
  }

  const refusals = result === false ? raised("AggroRefused") : [];
  const warnings = raised("Warning");
  const problems = [
    ...refusals.map(({ sentence }): Problem => ({ severity: "error", message: sentence })),
    ...warnings.map(problemOf),
  ];
  const printed = raised("Log").map(({ fields }) => String(fields.text));
  const unprinted = Math.max(linesSoFar() - linesBefore - printed.length, 0);
  const takenBack = !keep && (refusals.length > 0 || warnings.some(({ fails }) => fails));
  if (takenBack) takeBack();
  const scenario = changed() && !takenBack ? { ...simulation.toScenario(), steps: before.steps } : null;
  return { result, problems, printed, unprinted, takenBack, scenario };
}

/** Asks Lua itself, in a world of its own where the code is compiled but never run. */
export function isExpression(engine: Engine, code: string): boolean {
  const scratch = engine.createSimulation({}, { keyframeBudget: 0 });
  try {
    return scratch.call("RunLua", [`return (function(...) return ${code}\nend) ~= nil`]) === true;
  } finally {
    scratch.dispose();
  }
}
