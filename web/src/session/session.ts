import { batch, effect, signal, untracked } from "@preact/signals";
import type { Catalog } from "../../../wasm/src/types/catalog.ts";
import type { Json, Problem, Scenario, ScenarioSource } from "../../../wasm/src/types/scenario.ts";
import type { PanelId } from "../panels/registry.ts";
import type { CallReport } from "../worker/calling.ts";
import { WorkerClient, WorkerLost } from "../worker/client.ts";
import type { GhostSource } from "../worker/recordings.ts";
import { Cursor } from "./cursor.ts";
import { type Direction, type Edit, newDraftId, type Work, WorkDocument } from "./document.ts";
import { Notices } from "./notices.ts";
import { type Outcome, refusal, withoutPlaces } from "./problems.ts";
import type { Camera, View } from "./view.ts";

export interface OpenOptions extends Partial<View>, Partial<Omit<Work, "scenario">> {
  /** Names the source in problems. */
  fileName?: string;
  /** The draft that keeps it, by default a new one. Null for what can be found again, such as a link. */
  draftId?: string | null;
  /** Completes "Undo ...", which leads back to the work that is open now. */
  label?: string;
}

export interface EditOptions extends Omit<Edit, "label"> {
  /** Runs the Lua again, if it has been switched off. */
  lua?: true;
  /** Looks at the new run. If it finds problems, the edit is taken back and fails with them. */
  verify?(): Promise<Problem[]>;
}

export type CallOutcome = Outcome & Omit<CallReport, "problems" | "scenario">;

/** A request to bring a panel forward, perhaps at a line of a file. */
export interface Reveal {
  panel: PanelId;
  place?: { file: string; line: number };
  /** A panel in the dock is about to show more than a few rows, and the dock grows for it. */
  tall?: boolean;
}

const DONE: Outcome = { ok: true, problems: [] };
const READ_ONLY = refusal("This inspector is read-only.");

/**
 * The state of one inspector. A change goes into the document first and is replayed afterwards, so a run that
 * hangs loses nothing. The methods never reject: they say what went wrong in their outcome.
 */
export class Session {
  readonly worker = new WorkerClient();
  readonly document = new WorkDocument();
  readonly scenario = this.document.scenario;
  readonly baseline = this.document.baseline;
  readonly opened = this.document.opened;
  readonly editable = signal(true);
  /** It shows what another program did, and runs no scenario. */
  readonly showsRecording: boolean = false;
  /** The recording that the scenario was taken from, if its ghosts are shown. See `showGhostsOf`. */
  readonly ghostSource = signal<GhostSource | null>(null);
  /** Set by a page that can show a recording. */
  openRecording?: (file: File) => Promise<Outcome>;
  readonly luaEnabled = signal(true);
  /** The name of the selected entity; see `select`. */
  readonly selected = signal<string | null>(null);
  /** Null while the canvas keeps everything in view by itself. */
  readonly camera = signal<Camera | null>(null);
  readonly revealed = signal<Reveal | null>(null);
  /** How many changes are under way or waiting their turn. */
  readonly busy = signal(0);
  readonly showingShortcuts = signal(false);
  readonly cursor = new Cursor(this.worker.runner, this.selected, this.scenario);
  readonly notices = new Notices();

  #queue: Promise<unknown> = Promise.resolve();
  #turn = new AbortController();
  #catalog?: Catalog;

  constructor() {
    const { playing, seeking } = this.cursor;
    effect(() => {
      if (this.busy.value === 0 && !playing.value && seeking.value === null) untracked(() => this.snapshot());
    });
  }

  async catalog(): Promise<Catalog> {
    this.#catalog ??= await this.worker.engine.catalog();
    return this.#catalog;
  }

  /**
   * The scenario, for handing to anything else. Playing past its end lengthens it, but `scenario` learns of that
   * only when the cursor comes to rest. This brings it up to date at once.
   */
  snapshot(): Scenario {
    const frame = this.cursor.frame.peek();
    if (frame && frame.horizon > frame.steps) this.document.lengthen(frame.horizon);
    return this.scenario.peek() ?? {};
  }

  view(): View {
    const { step, seeking } = this.cursor;
    const view = { step: seeking.peek() ?? step.peek(), selected: this.selected.peek() };
    const camera = this.camera.peek();
    if (!camera) return view;
    return {
      ...view,
      camera: { x: Math.round(camera.x), y: Math.round(camera.y), span: Math.round(camera.span) },
    };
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
    const { unapplied = {}, baseline = null, draftId = newDraftId(), camera } = options;
    const view = { step: options.step ?? 0, selected: options.selected ?? null, camera };
    const leftAt = this.view();
    this.cursor.cancel();
    if (this.worker.trouble.peek()) void this.restart(false, 0);
    return this.#inTurn(async () => {
      const { value: scenario, problems } = await this.worker.engine.readScenario(source, options.fileName);
      if (!scenario) return { ok: false, problems };
      // What was opened in an earlier turn may have begun to play since.
      this.cursor.cancel();
      await this.cursor.around(async () => {
        // What is opened exists elsewhere too, so it can wait to be adopted until it loads or hangs.
        await this.worker.runner.open(scenario, baseline, true).catch(ignoreLoss);
        const work = { scenario, unapplied, baseline };
        this.#turnTo(view, () => this.document.open({ work, draftId, view }, leftAt, options.label));
      }, view.step);
      return { ok: true, problems };
    });
  }

  /**
   * Replaces the scenario and replays to the same step. `change` is the new scenario, its text, or a function of
   * the present one. `label` completes "Undo ...".
   */
  edit(
    label: string,
    change: ScenarioSource | ((scenario: Scenario) => Scenario),
    { verify, lua: luaOn, ...edit }: EditOptions = {},
  ): Promise<Outcome> {
    return this.#editInTurn(async (before, lua) => {
      const source = typeof change === "function" ? change(before) : change;
      const read = await this.worker.engine.readScenario(source);
      const problems = typeof change === "function" ? withoutPlaces(read.problems) : read.problems;
      if (!read.value) return { ok: false, problems };
      const takeBack = this.document.edit(read.value, { label, ...edit });
      try {
        await this.#replay(before, luaOn ?? lua);
        const faults = (await verify?.()) ?? [];
        if (faults.length === 0) return { ok: true, problems };
        takeBack();
        await this.#replay(read.value, lua);
        return { ok: false, problems: faults };
      } catch (error) {
        // An edit that hangs or kills the worker is still the user's work, unlike one that they cancel.
        if (error instanceof WorkerLost) return { ok: true, problems };
        takeBack();
        throw error;
      }
    });
  }

  /**
   * Makes a call at the current step. Unless it only reads, it joins the scenario and can be undone. A call
   * that fails is taken back, unless `keep` is set.
   */
  async call(name: string, args: Json[] = [], { keep = false } = {}): Promise<CallOutcome> {
    let made: Omit<CallOutcome, keyof Outcome> = {
      result: null,
      printed: [],
      unprinted: 0,
      takenBack: false,
    };
    const outcome = await this.#inTurn(async () => {
      const reads = (await this.catalog()).calls.some((call) => call.query && call.name === name);
      if (!reads && !this.editable.peek()) return READ_ONLY;
      return this.cursor.around(async () => {
        const { scenario, problems, ...rest } = await this.worker.runner.call(
          name,
          args,
          this.snapshot(),
          keep,
        );
        made = rest;
        if (scenario) {
          this.document.edit(scenario, { label: name });
          this.cursor.looping.value = false;
        }
        return { ok: !made.takenBack, problems };
      });
    });
    return { ...made, ...outcome };
  }

  /** Makes a call for a gesture, which has no form under which to show what went wrong. */
  async callAndReport(name: string, args: Json[]): Promise<CallOutcome> {
    const outcome = await this.call(name, args);
    const { ok, problems, takenBack, result } = outcome;
    const keep = { label: "Keep it anyway", run: () => this.call(name, args, { keep: true }) };
    const events = { label: "See the events", run: () => this.reveal("events") };
    if (!ok) {
      const text = `${name} failed, so it has not joined the scenario.`;
      this.notices.show({ tone: "error", text, problems, action: takenBack ? keep : undefined });
    } else if (problems.length > 0)
      this.notices.show({ tone: "warning", text: `${name} gave a warning.`, problems });
    else if (result === false)
      this.notices.show({ tone: "info", text: `${name} returned false.`, action: events });
    return outcome;
  }

  /** Undoes or redoes one edit, and stays at the same step. */
  travel(direction: Direction): Promise<Outcome> {
    return this.#editInTurn(async (before, lua) => {
      const step = this.document.history[direction].peek().at(-1);
      const travel = () => this.document.travel(direction, this.view());
      if (step && "other" in step) {
        this.cursor.cancel();
        const turn = () => {
          this.#turnTo(step.other.view, travel);
          return this.#load();
        };
        await this.cursor.around(turn, step.other.view.step).catch(ignoreLoss);
      } else if (step) {
        travel();
        await this.#replay(before, lua).catch(ignoreLoss);
      }
      return DONE;
    });
  }

  /** Takes the scenario as it is now for the baseline, or lets the baseline go. */
  pin(pinned: boolean): Promise<Outcome> {
    return this.#inTurn(async () => {
      this.document.pin(pinned ? this.snapshot() : null);
      await this.cursor.around(() => this.worker.runner.pin(this.baseline.peek(), this.luaEnabled.peek()));
      return DONE;
    });
  }

  /** Shows a recording as ghosts beside the run, while no baseline is pinned. Null takes them away. */
  showGhostsOf(source: GhostSource | null): Promise<Outcome> {
    return this.#inTurn(async () => {
      await this.cursor.around(() => this.worker.recordings.showGhosts(source));
      this.ghostSource.value = source;
      return DONE;
    });
  }

  /** Replays the document in a fresh worker. */
  restart(lua: boolean, step = this.view().step): Promise<Outcome> {
    this.cursor.cancel();
    this.worker.reset();
    // Changes that are already waiting run before this turn, and must not bring the Lua back.
    this.luaEnabled.value = lua;
    return this.#inTurn(async () => {
      this.luaEnabled.value = lua;
      if (this.scenario.peek()) await this.cursor.around(() => this.#load(), step);
      if (this.ghostSource.peek()) void this.showGhostsOf(this.ghostSource.peek());
      return DONE;
    });
  }

  /** Gives up the change under way, which fails, and goes back to the document as it was. */
  cancel(): Promise<Outcome> {
    this.#turn.abort(new Error("It was cancelled."));
    this.worker.reset(this.#turn.signal.reason);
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
    const turn = this.#queue
      .then(() => {
        this.#turn = new AbortController();
        this.snapshot();
        return work();
      })
      .catch(refusal);
    this.busy.value = this.busy.peek() + 1;
    this.#queue = turn.then(() => this.busy.value--);
    return turn;
  }

  /** An edit may be the cure for a run that is stuck, so it does not wait for that run. */
  async #editInTurn(work: (scenario: Scenario, lua: boolean) => Promise<Outcome>): Promise<Outcome> {
    if (!this.editable.peek() || !this.scenario.peek()) return READ_ONLY;
    const stuckWithLua = this.worker.trouble.peek() !== null && this.luaEnabled.peek();
    if (this.worker.trouble.peek()) void this.restart(false);
    return this.#inTurn(() => work(this.snapshot(), stuckWithLua || this.luaEnabled.peek()));
  }

  #load(): Promise<void> {
    return this.worker.runner.open(this.scenario.peek() ?? {}, this.baseline.peek(), this.luaEnabled.peek());
  }

  /** Brings the run in line with a scenario that has changed from `before`. */
  async #replay(before: Scenario, lua: boolean): Promise<void> {
    const scenario = this.scenario.peek() ?? {};
    const { signal } = this.#turn;
    const end = scenario.steps ?? Infinity;
    const shortened = end < (before.steps ?? 0);
    this.luaEnabled.value = lua;
    this.cursor.looping.value = false;
    // What was played beyond a new end has to be forgotten, so that run starts afresh.
    if (shortened) this.cursor.cutAt(end);
    await this.cursor.around(() =>
      shortened ? this.#load() : this.worker.runner.replace(scenario, this.baseline.peek(), lua),
    );
    signal.throwIfAborted();
  }

  /** `open` gives the document other work. Views learn of that and of the new view at the same moment. */
  #turnTo({ selected, camera }: View, open: () => void): void {
    batch(() => {
      open();
      this.notices.clear();
      this.luaEnabled.value = true;
      this.selected.value = selected;
      this.camera.value = camera ?? null;
      this.cursor.forget();
    });
  }
}

/** A lost worker has been reported already, and the document goes on without it. */
function ignoreLoss(error: unknown): void {
  if (!(error instanceof WorkerLost)) throw error;
}
