import { batch, computed, signal } from "@preact/signals";
import type { Scenario } from "../../../wasm/src/types/scenario.ts";
import type { View } from "./view.ts";

const UNDO_DEPTH = 200;

export const NEW_SCENARIO_STEPS = 600;

/** Text that has been typed into an editor but not applied, and the text that it started from. */
export interface Typed {
  base: string;
  text: string;
}

/** Unapplied text by the path of its file in the mod. The scenario's own JSON is under `SCENARIO_JSON`. */
export type Unapplied = Record<string, Typed>;

/** No file of a mod has an empty path. */
export const SCENARIO_JSON = "";

/** How the scenario's `files` stand to the files that they were opened from. */
export interface ModState {
  /** The paths that were made or changed in the page, and so exist nowhere else. */
  edited: string[];
  /** All of the mod as it was opened, with the files that no scenario holds. See `files/mod-archive.ts`. */
  archive?: { id: string; name: string };
}

/** Everything that the user has made of one scenario. A draft stores exactly this. Never change it in place. */
export interface Work {
  /** In its clean form. Its `steps` is the length of the run. */
  scenario: Scenario;
  unapplied: Unapplied;
  /** An earlier state of the scenario, pinned to be compared with. */
  baseline: Scenario | null;
  mod?: ModState;
}

/** A piece of work with the draft that keeps it, and where the inspector was looking. */
export interface Opening {
  work: Work;
  draftId: string | null;
  view: View;
}

/** The other side of an edit. */
export interface Revision {
  label: string;
  scenario: Scenario;
  mod?: ModState;
  /** The edit set the run's length. Undoing any other edit leaves the length as it has become since. */
  resized: boolean;
  /** The unapplied text on that side, only for the files whose text the edit threw away. */
  texts: Record<string, Typed | undefined>;
}

/** One step of undo or redo: an edit of this work, or the way back to other work. */
export type Step = Revision | { label: string; other: Opening };

export type Direction = "undo" | "redo";

export interface Edit {
  /** Completes "Undo ...". */
  label: string;
  /** Unapplied text that the new scenario holds, and that is therefore no longer unapplied. */
  applies?: Unapplied;
  /** The files whose unapplied text is thrown away. Undo brings it back. */
  discards?: string[];
  /** The change was read from files on disk, where it is safe, so it begins no draft. */
  fromDisk?: boolean;
  /** A control was moved. That begins no draft, and may be done in an inspector that is read-only. */
  byReader?: boolean;
  /** It goes on from the edit before, and is undone with it. */
  merges?: boolean;
  /** Given when files are opened. Otherwise each file that the edit changes counts as edited. */
  mod?: ModState;
}

export const newDraftId = (): string => crypto.getRandomValues(new Uint32Array(2)).join("-");

const lengthOf = (scenario: Scenario) => scenario.steps ?? 0;

function withTexts(unapplied: Unapplied, texts: Revision["texts"]): Unapplied {
  return Object.fromEntries(
    Object.entries({ ...unapplied, ...texts }).filter(([, typed]) => typed),
  ) as Unapplied;
}

function withEdited({ scenario: { files: before = {} }, mod }: Work, { files = {} }: Scenario): Work["mod"] {
  const isEdited = (path: string) =>
    mod?.edited.includes(path) || JSON.stringify(files[path]) !== JSON.stringify(before[path]);
  const edited = Object.keys(files).filter(isEdited);
  return mod || edited.length > 0 ? { ...mod, edited } : undefined;
}

/** The one owner of the user's work and its undo history. It runs nothing: `Session` replays what it holds. */
export class WorkDocument {
  readonly #work = signal<Work | null>(null);
  readonly work = computed(() => this.#work.value);
  readonly scenario = computed(() => this.#work.value?.scenario ?? null);
  readonly baseline = computed(() => this.#work.value?.baseline ?? null);
  readonly unapplied = computed<Unapplied>(() => this.#work.value?.unapplied ?? {});
  /** Null until there is something that exists nowhere else. */
  readonly draftId = signal<string | null>(null);
  /** Counts the pieces of work opened, so that a view can tell a new one from an edit. */
  readonly opened = signal(0);
  /** Counts the user's changes since then. Playing past the end lengthens the run, but is not counted. */
  readonly changes = signal(0);
  readonly history = { undo: signal<Step[]>([]), redo: signal<Step[]>([]) };
  /** What was open before this work, as it was left. */
  left: Opening | null = null;

  /** Turns to other work. `view` is where the present work is being left, and `label` makes this undoable. */
  open({ work, draftId }: Opening, view: View, label?: string): void {
    batch(() => {
      const wayBack = label ?? (this.changes.peek() > 0 ? "opening" : null);
      this.#turnTo(work, draftId, view);
      if (this.left && wayBack) this.#record({ label: wayBack, other: this.left });
      else this.history.undo.value = this.history.redo.value = [];
    });
  }

  /** Gives a function that takes the edit back without a trace, for an edit that turns out to fail. */
  edit(
    scenario: Scenario,
    { label, applies = {}, discards = [], fromDisk, byReader, merges, mod }: Edit,
  ): () => void {
    const before = this.#present();
    const [undo, redo] = [this.history.undo.peek(), this.history.redo.peek()];
    // Text that was typed while the edit was being read stays unapplied.
    const applied = Object.keys(applies).filter((file) => before.unapplied[file] === applies[file]);
    const ended = [...applied, ...discards];
    const resized = lengthOf(scenario) !== lengthOf(before.scenario);
    const unapplied = withTexts(before.unapplied, Object.fromEntries(ended.map((file) => [file, undefined])));
    const dropped = this.#textsOf(ended);
    batch(() => {
      if (!merges)
        this.#record({
          label,
          scenario: before.scenario,
          mod: before.mod,
          resized,
          texts: this.#textsOf(discards),
        });
      this.#change({ scenario, unapplied, mod: mod ?? withEdited(before, scenario) }, !fromDisk && !byReader);
    });
    return () =>
      batch(() => {
        [this.history.undo.value, this.history.redo.value] = [undo, redo];
        const texts = withTexts({}, { ...dropped, ...this.unapplied.peek() });
        this.#change({ scenario: before.scenario, mod: before.mod, unapplied: texts }, false);
      });
  }

  /** Takes an editor's new text. `applied` is the file as the scenario has it, if it does. */
  type(file: string, text: string, applied: string | undefined): void {
    const unapplied = this.unapplied.peek();
    const typed = text === applied ? undefined : { base: unapplied[file]?.base ?? applied ?? "", text };
    this.#change({ unapplied: withTexts(unapplied, { [file]: typed }) });
  }

  /** Throws unapplied text away, as an edit that can be undone. */
  discard(label: string, files: string[]): void {
    this.edit(this.#present().scenario, { label, discards: files });
  }

  pin(baseline: Scenario | null): void {
    this.#change({ baseline });
  }

  /** Makes the run last at least until `step`. */
  lengthen(step: number): void {
    const work = this.#work.peek();
    if (work && step > lengthOf(work.scenario)) {
      this.#work.value = { ...work, scenario: { ...work.scenario, steps: step } };
    }
  }

  /** Undoes or redoes one step. `view` is where the inspector is looking now. */
  travel(direction: Direction, view: View): void {
    const [from, to] = [this.history[direction], this.history[direction === "undo" ? "redo" : "undo"]];
    const step = from.peek().at(-1);
    if (!step) return;
    batch(() => {
      from.value = from.peek().slice(0, -1);
      const wayBack =
        "other" in step
          ? {
              label: step.label,
              other: this.#turnTo(step.other.work, step.other.draftId, view) ?? step.other,
            }
          : this.#revert(step);
      to.value = [...to.peek(), wayBack];
    });
  }

  #revert(revision: Revision): Revision {
    const { scenario, unapplied, mod } = this.#present();
    const wayBack = { ...revision, scenario, mod, texts: this.#textsOf(Object.keys(revision.texts)) };
    const keepsLength = !revision.resized && revision.scenario.steps !== scenario.steps;
    this.#change({
      scenario: keepsLength ? { ...revision.scenario, steps: scenario.steps } : revision.scenario,
      unapplied: withTexts(unapplied, revision.texts),
      mod: revision.mod,
    });
    return wayBack;
  }

  #turnTo(work: Work, draftId: string | null, view: View): Opening | null {
    const before = this.#work.peek();
    this.left = before && { work: before, draftId: this.draftId.peek(), view };
    this.#work.value = work;
    this.draftId.value = draftId;
    this.changes.value = 0;
    this.opened.value++;
    return this.left;
  }

  #present(): Work {
    const work = this.#work.peek();
    if (!work) throw new Error("No scenario is open.");
    return work;
  }

  #textsOf(files: string[]): Revision["texts"] {
    return Object.fromEntries(files.map((file) => [file, this.unapplied.peek()[file]]));
  }

  #record(step: Step): void {
    this.history.undo.value = [...this.history.undo.peek().slice(1 - UNDO_DEPTH), step];
    this.history.redo.value = [];
  }

  #change(part: Partial<Work>, needsDraft = true): void {
    batch(() => {
      this.#work.value = { ...this.#present(), ...part };
      if (needsDraft) this.draftId.value ??= newDraftId();
      this.changes.value++;
    });
  }
}
