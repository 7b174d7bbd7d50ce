import type { Core } from "#core";
import type { RequestName } from "#generated/requests.js";
import { listening } from "./analysis.ts";
import { Channel, toBytes } from "./channel.ts";
import { InputError } from "./input-error.ts";
import type { ScenarioSource } from "./types/scenario.ts";
import type {
  HuntRound,
  ReplayOptions,
  Studies,
  SweepOptions,
  SweepPlan,
  SweepRow,
  SweepRows,
} from "./types/studies.ts";

/** Each varied path as the command line would have it. */
function axesOf(vary: SweepOptions["vary"] = {}): string[] {
  return Object.entries(vary).map(([path, values]) => {
    const text = Array.isArray(values) ? values.map((value) => JSON.stringify(value)).join(",") : values;
    return `${path}=${text}`;
  });
}

/** The sweep's definition and then its rows, one on each line. */
function linesOf({ plan, rows }: SweepRows): Uint8Array {
  if (!Array.isArray(rows)) throw new InputError("Expected a list of rows.");
  const first = plan ?? rows.find((row) => row?.definition);
  if (!first?.definition) throw new InputError("Expected the sweep's plan, or run 0 among the rows.");
  const head = { study: first.study, run: 0, definition: first.definition };
  return toBytes([head, ...rows].map((line) => JSON.stringify(line)).join("\n"));
}

export function studiesOf(core: Core): Studies {
  const channel = new Channel(core, core);

  function replay<T>(
    request: RequestName,
    args: object,
    attachment: ScenarioSource,
    { lua, onProgress }: ReplayOptions = {},
  ): T {
    const beat = () => {
      onProgress?.();
      return true;
    };
    return listening(core, beat, () => channel.json<T>(request, { ...args, lua }, toBytes(attachment)));
  }

  const definitions = new WeakMap<SweepPlan, Uint8Array>();

  const studies: Studies = {
    measure: (scenario, options) => replay("measure", {}, scenario, options),

    compareAgainstFull: (scenario, options) =>
      replay("compareAgainstFull", { columns: options?.columns }, scenario, options),

    planSweep: (scenario, { seeds, firstSeed, vary, goals } = {}) =>
      channel.json("planSweep", { seeds, firstSeed, goals, vary: axesOf(vary) }, toBytes(scenario)),

    playRun(plan, run, options) {
      const definition = definitions.get(plan) ?? toBytes(plan.definition);
      definitions.set(plan, definition);
      return replay("playRun", { run }, definition, options);
    },

    sweep(scenario, { lua, onRow, ...options } = {}) {
      const plan = studies.planSweep(scenario, options);
      const rows: SweepRow[] = [];
      for (let run = 0; run < plan.runs; run++) {
        rows.push(studies.playRun(plan, run, { lua }));
        onRow?.(rows[run]);
      }
      return { plan, rows, summary: studies.summarizeSweep({ plan, rows }) };
    },

    summarizeSweep: (sweep) => channel.json("summarizeSweep", { goals: sweep.goals }, linesOf(sweep)),
    chartSweep: (sweep, measure) =>
      channel.json("chartSweep", { measure, goals: sweep.goals }, linesOf(sweep)),
    exportSweep: (sweep, format, { base } = {}) =>
      channel.text("exportSweep", { format, base, goals: sweep.goals }, linesOf(sweep)),

    hunt(scenario, { lua, seeds = 100, firstSeed = 1, budget = 30, keep = "", known = [], onProgress } = {}) {
      const deadline = performance.now() + 1000 * budget;
      const bytes = toBytes(scenario);
      let result = studies.addHunts([]);
      const shouldContinue = () => {
        onProgress?.();
        return performance.now() < deadline;
      };
      while (result.seeds < seeds && shouldContinue() && !(keep && result.catches.length > 0)) {
        const args = {
          lua,
          keep,
          seed: firstSeed + result.seeds,
          known: [...known, ...result.catches.map(({ kind }) => kind)],
        };
        const round = listening(core, shouldContinue, () => channel.json<HuntRound>("huntSeed", args, bytes));
        result = studies.addHunts([result, round]);
      }
      return result;
    },

    addHunts: (hunts) => channel.json("addHunts", {}, toBytes(hunts)),

    runTests: (scenario, options) => replay("runTests", {}, scenario, options),
    testScenario: (scenario, { file, name }, options) =>
      replay("testScenario", { file, name }, scenario, options),

    traceLua: (scenario, options) => replay("traceLua", {}, scenario, options),
    lineHistory: (scenario, { file, line, step, firstVisit }, options) =>
      replay("lineHistory", { file, line, step, firstVisit }, scenario, options),
    watchOverRun: (scenario, expression, options) =>
      replay("watchOverRun", { expression, points: options?.points }, scenario, options),
  };
  return studies;
}
