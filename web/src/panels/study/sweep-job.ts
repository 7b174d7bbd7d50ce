import { signal } from "@preact/signals";
import { InputError } from "../../../../wasm/src/input-error.ts";
import type { JsonObject, Problem, Scenario } from "../../../../wasm/src/types/scenario.ts";
import type {
  SweepCharts,
  SweepOptions,
  SweepPlan,
  SweepRow,
  SweepRows,
} from "../../../../wasm/src/types/studies.ts";
import { problemsOf } from "../../session/problems.ts";
import { formatNumber } from "../../ui/format.ts";
import { WorkerClient } from "../../worker/client.ts";
import type { Axis } from "./sweep-form.tsx";
import { shareOut } from "./worker-pool.ts";

/** Every redraw sends all rows to a worker, so a larger sweep belongs on the command line. */
const MOST_RUNS = 100_000;
const REDRAW_GAP_MS = 200;
const REDRAW_GAP_PER_COST = 4;

/** One sweep in the page: its rows as they come in, and the charts of them. */
export class SweepJob {
  readonly running = signal(true);
  readonly done = signal(0);
  readonly total = signal(0);
  readonly measure = signal<string | null>(null);
  readonly charts = signal<SweepCharts | null>(null);
  readonly problems = signal<Problem[]>([]);
  /** Why the charts could not be drawn again, as for a goal that will not do. */
  readonly chartProblems = signal<Problem[]>([]);
  /** The scenario that was swept. Null until that is known. */
  readonly studied = signal<Scenario | null>(null);

  #sweep: SweepRows = { rows: [] };
  readonly #reporter = new WorkerClient();
  readonly #cancel = new AbortController();
  #stale = false;
  #drawing = false;

  /** `measure` is the one to chart first, if the sweep has it. */
  constructor(measure: string | null) {
    this.measure.value = measure;
  }

  play(scenario: Scenario, seeds: number, axes: Axis[], goals: string[], lua: boolean): Promise<void> {
    return this.#attempt(async () => {
      const plan = await this.#reporter.engine.planSweep(scenario, { seeds, goals, vary: varyOf(axes) });
      if (plan.runs > MOST_RUNS) {
        throw new InputError(
          `This sweep is ${formatNumber(plan.runs)} runs. The page plays at most ${formatNumber(MOST_RUNS)}: use aggroscope sweep.`,
        );
      }
      this.#begin(scenario, { plan, rows: [] }, plan.runs, plan.measureNames);
      const add = (row: SweepRow) => {
        this.#sweep.rows.push(row);
        void this.#redraw();
      };
      await shareOut(
        {
          count: plan.runs,
          run: (worker, run) => worker.runner.playRun(plan, run, lua),
          onResult: add,
          onLost: (run, error) => add(lostRow(plan, run, error)),
        },
        this.#cancel.signal,
      );
    });
  }

  /** Shows the rows that the shards of a sweep have printed with `--json`. */
  merge(files: File[]): Promise<void> {
    return this.#attempt(async () => {
      const rows = (await Promise.all(files.map(readRows))).flat();
      const { runs, allRuns, measureNames } = await this.#reporter.engine.summarizeSweep({ rows });
      if (runs < allRuns)
        throw new InputError(
          `A shard is missing: these files have ${formatNumber(runs)} of ${formatNumber(allRuns)} runs.`,
        );
      const definition = rows.find((row) => row.definition)?.definition as JsonObject;
      this.#begin(definition.scenario as Scenario, { rows }, allRuns, measureNames);
    });
  }

  chart(measure: string): void {
    this.measure.value = measure;
    void this.#redraw();
  }

  /** Goals are about the results, so they can change without playing anything again. */
  aimAt(goals: string[]): void {
    this.#sweep.goals = goals;
    if (this.studied.peek()) void this.#redraw();
  }

  export(format: "csv" | "html"): Promise<string> {
    return this.#reporter.engine.exportSweep(this.#sweep, format);
  }

  /** The rows so far stay. */
  cancel(): void {
    this.#cancel.abort();
  }

  dispose(): void {
    this.cancel();
    this.#reporter.dispose();
  }

  async #attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.problems.value = problemsOf(error);
    }
    this.running.value = false;
  }

  #begin(scenario: Scenario, sweep: SweepRows, runs: number, measureNames: string[]): void {
    this.#sweep = sweep;
    this.studied.value = scenario;
    this.total.value = runs;
    const wanted = [this.measure.peek(), ...Object.keys(scenario.measures ?? {}), "longestPursuit"];
    this.chart(wanted.find((name) => name && measureNames.includes(name)) ?? measureNames[0]);
  }

  async #redraw(): Promise<void> {
    this.#stale = true;
    if (this.#drawing) return;
    this.#drawing = true;
    try {
      while (this.#stale) {
        this.#stale = false;
        const began = performance.now();
        this.charts.value = await this.#reporter.engine.chartSweep(this.#sweep, this.measure.peek() ?? "");
        this.chartProblems.value = [];
        this.done.value = this.charts.peek()?.summary.runs ?? 0;
        const gap = REDRAW_GAP_MS + REDRAW_GAP_PER_COST * (performance.now() - began);
        if (this.running.peek()) await new Promise((resolve) => setTimeout(resolve, Math.min(gap, 2000)));
      }
    } catch (error) {
      this.chartProblems.value = problemsOf(error);
    }
    this.#drawing = false;
  }
}

/** A line of the form that has no path is passed over. */
function varyOf(axes: Axis[]): SweepOptions["vary"] {
  const vary = new Map<string, string>();
  for (const axis of axes) {
    const path = axis.path.trim();
    if (vary.has(path)) throw new InputError(`"${path}" is varied twice. Give all its values in one list.`);
    if (path) vary.set(path, axis.values);
  }
  return Object.fromEntries(vary);
}

function lostRow({ study, runs }: SweepPlan, run: number, error: string): SweepRow {
  return {
    study,
    run,
    runs,
    error,
    seed: 0,
    set: {},
    hash: "",
    measures: {},
    findings: [],
    warnings: [],
    checks: [],
    definition: null,
  };
}

async function readRows(file: File): Promise<SweepRow[]> {
  // FileReader honours the byte-order mark of the UTF-16 that PowerShell writes.
  const text = await new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
  try {
    return text.split("\n").flatMap((line) => (line.trim() ? [JSON.parse(line)] : []));
  } catch {
    throw new InputError(`${file.name}: Expected the whole of what sweep --json prints.`);
  }
}
