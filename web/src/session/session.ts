import { batch, signal } from "@preact/signals";
import type { Catalog } from "../../../wasm/src/types/catalog.ts";
import type { Json, Problem, Scenario, ScenarioSource } from "../../../wasm/src/types/scenario.ts";
import type { PanelId } from "../panels/registry.ts";
import { WorkerClient, WorkerLost } from "../worker/client.ts";
import { Cursor } from "./cursor.ts";
import { type Direction, History } from "./history.ts";
import { Notices } from "./notices.ts";
import { type Outcome, problemsOf } from "./problems.ts";

/** The point in the middle of the canvas, and the centimetres across its shorter side. */
export type Camera = { x: number; y: number; span: number };
export const SPAN_RANGE = [50, 1e10] as const;

export interface OpenOptions {
  /** Names the source in problems. */
  fileName?: string;
  step?: number;
  selected?: string | null;
  camera?: Camera | null;
}

/** A request to bring a panel forward, perhaps at a line of a file. */
export interface Reveal {
  panel: PanelId;
  place?: { file: string; line: number };
}

const READ_ONLY: Outcome = {
  ok: false,
  problems: [{ severity: "error", message: "This inspector is read-only." }],
};

/** The state of one inspector. Its methods never reject: they say what went wrong in their outcome. */
export class Session {
  readonly worker = new WorkerClient();
  /** The document, in its clean form. Never change it in place. */
  readonly scenario = signal<Scenario | null>(null);
  /** The warnings that came of reading the document. */
  readonly warnings = signal<Problem[]>([]);
  /** An earlier state of the document, pinned to be compared with. See `pin`. */
  readonly baseline = signal<Scenario | null>(null);
  /** Counts the scenarios opened, so that a view can tell a new document from an edit. */
  readonly opened = signal(0);
  /** Whether the document has changed since it was opened. */
  readonly edited = signal(false);
  readonly editable = signal(true);
  readonly luaEnabled = signal(true);
  /** The name of the selected entity; see `select`. */
  readonly selected = signal<string | null>(null);
  /** Null while the canvas keeps everything in view by itself. */
  readonly camera = signal<Camera | null>(null);
  readonly revealed = signal<Reveal | null>(null);
  /** How many changes are under way or waiting their turn. */
  readonly busy = signal(0);
  readonly showingShortcuts = signal(false);
  readonly cursor = new Cursor(this.worker.runner, this.selected);
  readonly history = new History();
  readonly notices = new Notices();

  #queue: Promise<unknown> = Promise.resolve();
  #catalog?: Catalog;

  async catalog(): Promise<Catalog> {
    this.#catalog ??= await this.worker.engine.catalog();
    return this.#catalog;
  }

  select(name: string | null): void {
    if (name === this.selected.peek()) return;
    this.selected.value = name;
    void this.cursor.refresh();
  }

  reveal(panel: PanelId, place?: Reveal["place"]): void {
    this.revealed.value = { panel, place };
  }

  /** Shows another scenario, paused. One that cannot be used leaves the present one as it is. */
  open(source: ScenarioSource, options: OpenOptions = {}): Promise<Outcome> {
    this.cursor.cancel();
    if (this.worker.trouble.peek()) void this.restart(false, 0);
    return this.#inTurn(async () => {
      const { value, problems } = await this.worker.engine.readScenario(source, options.fileName);
      if (!value) return { ok: false, problems };
      await this.cursor.around(async () => {
        await this.#keepingOnLoss(this.worker.runner.open(value, true), () => {
          this.#adopt(value, problems, options);
        });
      }, options.step ?? 0);
      return { ok: true, problems };
    });
  }

  /**
   * Replaces the document and replays to the same step. `change` is the new document, its text, or a
   * function of the present one. `label` completes "Undo ...".
   */
  edit(label: string, change: ScenarioSource | ((scenario: Scenario) => Scenario)): Promise<Outcome> {
    return this.#editInTurn(async (before) => {
      const source = typeof change === "function" ? change(before) : change;
      const { value, problems } = await this.worker.engine.readScenario(source);
      if (!value) return { ok: false, problems };
      await this.#replace(value, () => {
        this.warnings.value = problems;
        this.history.record({ label, scenario: before });
      });
      return { ok: true, problems };
    });
  }

  /** Makes a call at the current step. Unless it only reads, it joins the document and can be undone. */
  async call(name: string, args: Json[] = []): Promise<Outcome & { result: Json }> {
    let result: Json = null;
    const outcome = await this.#inTurn(async () => {
      const reads = (await this.catalog()).calls.some((call) => call.query && call.name === name);
      if (!reads && !this.editable.peek()) return READ_ONLY;
      await this.cursor.around(async () => {
        const made = await this.worker.runner.call(name, args);
        const before = this.scenario.peek();
        result = made.result;
        if (!made.scenario || !before) return;
        this.#commit(made.scenario, () => this.history.record({ label: name, scenario: before }));
      });
      return { ok: true, problems: [] };
    });
    return { ...outcome, result };
  }

  /** Undoes or redoes one edit, and stays at the same step. */
  travel(direction: Direction): Promise<Outcome> {
    return this.#editInTurn(async (current) => {
      const revision = this.history[direction].peek().at(-1);
      if (revision) await this.#replace(revision.scenario, () => this.history.cross(direction, current));
      return { ok: true, problems: [] };
    });
  }

  /** Takes the document as it is now for the baseline, or lets the baseline go. */
  pin(pinned: boolean): Promise<Outcome> {
    return this.#inTurn(async () => {
      const baseline = pinned ? this.scenario.peek() : null;
      await this.cursor.around(() => this.worker.runner.pin(baseline, this.luaEnabled.peek()));
      this.baseline.value = baseline;
      return { ok: true, problems: [] };
    });
  }

  /** A document that goes on for as long as the run has been played, if that is past its end. */
  asPlayed(scenario: Scenario): Scenario {
    return { ...scenario, steps: Math.max(scenario.steps ?? 0, this.cursor.length.peek()) };
  }

  /** Replays the document in a fresh worker. */
  restart(lua: boolean, step = this.cursor.step.peek()): Promise<Outcome> {
    this.cursor.cancel();
    this.worker.reset();
    return this.#inTurn(async () => {
      const scenario = this.scenario.peek();
      this.luaEnabled.value = lua;
      this.baseline.value = null;
      if (scenario) await this.cursor.around(() => this.worker.runner.open(scenario, lua), step);
      return { ok: true, problems: [] };
    });
  }

  /** Gives up the change under way, which fails, and goes back to the document as it was. */
  cancel(): Promise<Outcome> {
    this.worker.reset(new Error("It was cancelled."));
    return this.restart(this.luaEnabled.peek());
  }

  /** Shows a failed outcome as a notice, for actions that have no place of their own to show it. */
  report<T extends Outcome>(failure: string, outcome: T): T {
    if (!outcome.ok) this.notices.show({ tone: "error", text: failure, problems: outcome.problems });
    return outcome;
  }

  dispose(): void {
    this.cursor.cancel();
    this.worker.dispose();
  }

  /** Changes run one after another, each on the document that the one before left. */
  #inTurn(work: () => Promise<Outcome>): Promise<Outcome> {
    const turn = this.#queue.then(work).catch((error) => ({ ok: false, problems: problemsOf(error) }));
    this.busy.value = this.busy.peek() + 1;
    this.#queue = turn.then(() => this.busy.value--);
    return turn;
  }

  #editInTurn(work: (scenario: Scenario) => Promise<Outcome>): Promise<Outcome> {
    return this.#inTurn(async () => {
      const scenario = this.scenario.peek();
      return scenario && this.editable.peek() ? work(scenario) : READ_ONLY;
    });
  }

  #replace(scenario: Scenario, record: () => void): Promise<void> {
    return this.cursor.around(() =>
      this.#keepingOnLoss(this.worker.runner.replace(scenario), () => this.#commit(scenario, record)),
    );
  }

  /** A document that hangs or kills the worker is still the user's work, unlike one that is refused. */
  async #keepingOnLoss(request: Promise<void>, keep: () => void): Promise<void> {
    try {
      await request;
    } catch (error) {
      if (!(error instanceof WorkerLost)) throw error;
    }
    keep();
  }

  #commit(scenario: Scenario, record: () => void): void {
    batch(() => {
      record();
      this.scenario.value = scenario;
      this.edited.value = true;
      this.cursor.looping.value = false;
    });
  }

  #adopt(scenario: Scenario, warnings: Problem[], options: OpenOptions): void {
    const before = this.scenario.peek();
    batch(() => {
      if (before && this.edited.peek()) this.history.record({ label: "opening", scenario: before });
      else this.history.clear();
      this.notices.clear();
      this.scenario.value = scenario;
      this.warnings.value = warnings;
      this.baseline.value = null;
      this.opened.value++;
      this.edited.value = false;
      this.luaEnabled.value = true;
      this.selected.value = options.selected ?? null;
      this.camera.value = options.camera ?? null;
      this.cursor.looping.value = false;
      this.cursor.frame.value = null;
      this.cursor.details.value = null;
    });
  }
}
