import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Json, Problem, Scenario, ScenarioSource } from "../../../wasm/src/types/scenario.ts";
import type { CallReport } from "../worker/calling.ts";
import { WorkerLost } from "../worker/client.ts";
import type { GhostSource } from "../worker/recordings.ts";
import { type Direction, type Edit, newDraftId, type Work, WorkDocument } from "./document.ts";
import { type Outcome, refusal, withoutPlaces } from "./problems.ts";
import type { RecordingView, View } from "./view.ts";
import { Viewer } from "./viewer.ts";

/** A call that takes longer than this is put into the document before its answer, in case it has hung. */
const SLOW_CALL_MS = 500;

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

const DONE: Outcome = { ok: true, problems: [] };
const READ_ONLY = refusal("This inspector is read-only.");

/** The session behind a viewer, if its scenario may be changed. It is shown again when that changes. */
export const editorOf = (viewer: Viewer): Session | null =>
  viewer instanceof Session && viewer.editable.value ? viewer : null;

/**
 * An inspector of a scenario. A change goes into the document first and is replayed afterwards, so a run that
 * hangs loses nothing. The methods never reject: they say what went wrong in their outcome.
 */
export class Session extends Viewer {
  readonly showsRecording = false;
  readonly editable = signal(true);
  readonly baseline = computed(() => this.document.baseline.value);
  readonly opened = computed(() => this.document.opened.value);
  readonly comparedWith = computed(() => {
    if (this.baseline.value) return { name: "baseline" as const };
    return this.#ghostSource.value && { name: "recording" as const };
  });
  /** Set by a page that can show a recording. */
  openRecording?: (file: File, view?: RecordingView) => Promise<Outcome>;
  readonly luaEnabled = signal(true);
  /** How many changes are under way or waiting their turn. */
  readonly busy = signal(0);
  /** The change under way has a state before it, to which `cancel` would go back. */
  readonly cancellable = signal(false);

  /** The recording that the scenario was taken from, if its ghosts are shown. See `showGhostsOf`. */
  readonly #ghostSource = signal<GhostSource | null>(null);
  #queue: Promise<unknown> = Promise.resolve();
  #turn = new AbortController();

  constructor(readonly document = new WorkDocument()) {
    super(document.scenario);
    const { playing, seeking } = this.cursor;
    effect(() => {
      if (this.busy.value === 0 && !playing.value && seeking.value === null) untracked(() => this.snapshot());
    });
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

  /** Shows another scenario, paused. One that cannot be used leaves the present one as it is. */
  open(source: ScenarioSource, options: OpenOptions = {}): Promise<Outcome> {
    const { unapplied = {}, baseline = null, mod, draftId = newDraftId(), camera } = options;
    const view = { step: options.step ?? 0, selected: options.selected ?? null, camera };
    const leftAt = this.view();
    this.cursor.cancel();
    if (this.worker.trouble.peek()) void this.restart(false, 0);
    return this.#inTurn(async () => {
      const { value: scenario, problems } = await this.worker.engine.readScenario(source, options.fileName);
      if (!scenario) return { ok: false, problems };
      // What was opened in an earlier turn may have begun to play since.
      this.cursor.cancel();
      const opening = { work: { scenario, unapplied, baseline, mod }, draftId, view };
      const adopt = () => {
        if (this.scenario.peek() === scenario) return;
        this.#turnTo(view, () => this.document.open(opening, leftAt, options.label));
        this.cancellable.value = false;
      };
      await this.cursor.around(async () => {
        // What is opened exists elsewhere too, so it takes the place of other work only once it has loaded or is lost.
        // With no other work, one that hangs is shown at once, so that its Lua can be mended.
        const stop = this.worker.trouble.subscribe((trouble) => {
          if (!trouble || this.scenario.peek()) return;
          adopt();
          this.cursor.seeking.value = view.step;
        });
        await this.worker.runner.open(scenario, baseline, true).catch(ignoreLoss).finally(stop);
        adopt();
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
    change: ScenarioSource | ((scenario: Scenario) => Scenario | Promise<Scenario>),
    { verify, lua: luaOn, ...edit }: EditOptions = {},
  ): Promise<Outcome> {
    return this.#editInTurn(async (before, lua) => {
      const source = typeof change === "function" ? await change(before) : change;
      const read = await this.worker.engine.readScenario(source);
      const problems = typeof change === "function" ? withoutPlaces(read.problems) : read.problems;
      if (!read.value) return { ok: false, problems };
      const { value: scenario } = read;
      let takeBack = () => {};
      try {
        await this.#replay(luaOn ?? lua, () => (takeBack = this.document.edit(scenario, { label, ...edit })));
        const faults = (await verify?.()) ?? [];
        if (faults.length === 0) return { ok: true, problems };
        await this.#replay(lua, takeBack);
        return { ok: false, problems: faults };
      } catch (error) {
        // An edit that hangs or kills the worker is still the user's work, unlike one that they cancel.
        if (error instanceof WorkerLost) return { ok: true, problems };
        takeBack();
        throw error;
      }
    }, edit.byReader);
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
        const answer = this.worker.runner.call(name, args, this.snapshot(), keep);
        const { scenario, problems, ...rest } = await (reads ? answer : this.#keepIfSlow(name, args, answer));
        made = rest;
        if (scenario) {
          this.document.edit(scenario, { label: name });
          this.cursor.looping.value = false;
          this.#clearErrors();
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
    return this.#editInTurn(async (_, lua) => {
      const step = this.document.history[direction].peek().at(-1);
      if (!step) return DONE;
      const leftAt = this.view();
      const go = (way: Direction, view: View | null) => {
        const travel = () => this.document.travel(way, this.view());
        return view ? this.#turnTo(view, travel) : travel();
      };
      try {
        if ("other" in step) {
          this.cursor.cancel();
          await this.cursor.around(() => {
            go(direction, step.other.view);
            return this.#load();
          }, step.other.view.step);
        } else await this.#replay(lua, () => go(direction, null));
      } catch (error) {
        if (error instanceof WorkerLost) return DONE;
        go(direction === "undo" ? "redo" : "undo", "other" in step ? leftAt : null);
        throw error;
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
      this.#ghostSource.value = source;
      return DONE;
    });
  }

  /** Replays the document in a fresh worker. */
  restart(lua = true, step = this.view().step): Promise<Outcome> {
    this.cursor.cancel();
    this.worker.reset();
    // Changes that are already waiting run before this turn, and must not bring the Lua back.
    this.luaEnabled.value = lua;
    return this.#inTurn(async () => {
      this.luaEnabled.value = lua;
      this.cancellable.value = false;
      if (this.scenario.peek()) await this.cursor.around(() => this.#load(), step);
      if (this.#ghostSource.peek()) void this.showGhostsOf(this.#ghostSource.peek());
      return DONE;
    });
  }

  /** Gives up the change under way, which fails, and goes back to the document as it was. */
  cancel(): Promise<Outcome> {
    this.#turn.abort(new Error("It was cancelled."));
    this.worker.reset(this.#turn.signal.reason);
    return this.restart(this.luaEnabled.peek());
  }

  /** Changes run one after another, each on the document that the one before left. */
  #inTurn(work: () => Promise<Outcome>): Promise<Outcome> {
    const turn = this.#queue
      .then(() => {
        this.#turn = new AbortController();
        this.cancellable.value = true;
        this.snapshot();
        return work();
      })
      .catch(refusal);
    this.busy.value = this.busy.peek() + 1;
    this.#queue = turn.then(() => this.busy.value--);
    return turn;
  }

  /** An edit may be the cure for a run that is stuck, so it does not wait for that run. */
  async #editInTurn(
    work: (scenario: Scenario, lua: boolean) => Promise<Outcome>,
    byReader = false,
  ): Promise<Outcome> {
    if (!(byReader || this.editable.peek()) || !this.scenario.peek()) return READ_ONLY;
    const stuckWithLua = this.worker.trouble.peek() !== null && this.luaEnabled.peek();
    if (this.worker.trouble.peek()) void this.restart(false);
    return this.#inTurn(async () => {
      const outcome = await work(this.snapshot(), stuckWithLua || this.luaEnabled.peek());
      if (outcome.ok) this.#clearErrors();
      return outcome;
    });
  }

  /** What failed before a change that worked is no longer what the user is doing. */
  #clearErrors(): void {
    this.notices.dismissWhere(({ tone }) => tone === "error");
  }

  /** Waits for a call's answer. One that never comes leaves the call in the document, unless it is cancelled. */
  async #keepIfSlow(call: string, args: Json[], answer: Promise<CallReport>): Promise<CallReport> {
    const [before, step] = [this.snapshot(), this.cursor.step.peek()];
    const calls = before.calls ?? [];
    const at = calls.findLastIndex((other) => other.step !== undefined && other.step <= step) + 1;
    let takeBack: (() => void) | undefined;
    const keep = () => {
      takeBack ??= this.document.edit(
        { ...before, calls: calls.toSpliced(at, 0, { step, call, args }) },
        { label: call },
      );
    };
    const timer = setTimeout(keep, SLOW_CALL_MS);
    try {
      const report = await answer;
      takeBack?.();
      return report;
    } catch (error) {
      if (error instanceof WorkerLost) keep();
      else takeBack?.();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  #load(): Promise<void> {
    return this.worker.runner.open(this.scenario.peek() ?? {}, this.baseline.peek(), this.luaEnabled.peek());
  }

  /** Changes the document, and brings the run in line with it. */
  async #replay(lua: boolean, change: () => void): Promise<void> {
    const { signal } = this.#turn;
    const oldEnd = this.scenario.peek()?.steps ?? 0;
    // What was played beyond a new end is forgotten before anyone hears of the change, or `snapshot` would undo it.
    const shortened = batch(() => {
      change();
      const end = this.scenario.peek()?.steps ?? Infinity;
      if (end < oldEnd) this.cursor.cutAt(end);
      return end < oldEnd;
    });
    const scenario = this.scenario.peek() ?? {};
    this.luaEnabled.value = lua;
    this.cursor.looping.value = false;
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
