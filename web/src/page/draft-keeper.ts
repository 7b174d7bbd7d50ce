import { computed, signal } from "@preact/signals";
import { archiveStore } from "../files/archive-store.ts";
import { newDraftId, type Opening } from "../session/document.ts";
import type { Session } from "../session/session.ts";
import { type Draft, deleteDraft, listDrafts, readDraft, writeDraft } from "./drafts.ts";

const STORAGE_FULL =
  "The browser's storage is full or switched off, so the drafts marked “Not saved” in the gallery live only in this tab. Download them, or delete old drafts.";

/**
 * Stores this tab's work as drafts. When it changes a draft that another tab has changed meanwhile, it moves to a new one.
 * A tab that only looks writes no work, and so makes no copy.
 */
export class DraftKeeper {
  /** The drafts that the storage had no room for. They last as long as this tab, which asks before it closes. */
  readonly unsaved = signal<Draft[]>([]);
  readonly state = computed(() => {
    if (this.unsaved.value.length > 0) return "unsaved";
    return this.session.document.draftId.value ? "saved" : "none";
  });
  /** The `savedAt` of each draft when this tab last read or wrote it. */
  readonly #known = new Map<string, number>();

  constructor(readonly session: Session) {
    archiveStore.idsInDrafts = () => this.list().map(({ work }) => work.mod?.archive?.id);
    // The view and the run's length change too often to be stored each time.
    addEventListener("pagehide", () => this.saveView());
    document.addEventListener("visibilitychange", () => document.hidden && this.saveView());
    addEventListener("beforeunload", (event) => {
      if (this.state.peek() === "unsaved") event.preventDefault();
    });
  }

  /** Newest first. */
  list(): Draft[] {
    const byId = new Map([...listDrafts(), ...this.unsaved.peek()].map((draft) => [draft.id, draft]));
    return [...byId.values()].sort((a, b) => b.savedAt - a.savedAt);
  }

  /** Reads a draft in order to go on with it. */
  take(id: string): Draft | null {
    const unsaved = this.unsaved.peek().find((draft) => draft.id === id);
    if (unsaved) return unsaved;
    const stored = readDraft(id);
    if (stored) this.#known.set(id, stored.savedAt);
    return stored;
  }

  /** Deletes a draft, which may make room for those that had none. */
  delete(id: string): void {
    const { draftId } = this.session.document;
    const archive = readDraft(id)?.work.mod?.archive;
    deleteDraft(id);
    this.#known.delete(id);
    if (draftId.peek() === id) draftId.value = null;
    const waiting = this.unsaved.peek().filter((draft) => draft.id !== id);
    this.unsaved.value = [];
    for (const draft of waiting) this.#store(draft);
    if (archive) void archiveStore.prune(archive.id);
  }

  /** Stores the work that is open, which has just changed, if it needs a draft. */
  save(): void {
    const { draftId } = this.session.document;
    const draft = this.#present();
    if (!draft) return;
    const wasSafe = this.state.peek() !== "unsaved";
    draftId.value = this.#store(
      this.#changedElsewhere(draft.id) ? { ...draft, id: newDraftId() } : draft,
      draft.id,
    );
    if (wasSafe) this.#warnOfUnsaved();
  }

  /** Stores where the open work is being looked at, and the work itself only if it is new. */
  saveView(): void {
    const draft = this.#present();
    const wasSafe = this.state.peek() !== "unsaved";
    if (draft) this.#storeView(draft);
    if (wasSafe) this.#warnOfUnsaved();
  }

  /** Stores the place where work has just been left. */
  saveLeft({ work, draftId: id, view }: Opening): void {
    if (id) this.#storeView({ id, savedAt: Date.now(), work, view });
    this.#warnOfUnsaved();
  }

  #present(): Draft | null {
    const { session } = this;
    const { work, draftId, history, changes } = session.document;
    const [present, id] = [work.peek(), draftId.peek()];
    if (!present || !id) return null;
    // While a draft is still loading there is no view yet, and the stored one holds.
    const view = session.cursor.frame.peek() ? session.view() : (readDraft(id)?.view ?? session.view());
    const last = history.undo.peek().at(-1);
    const isOwn = last && (!("other" in last) || (changes.peek() === 0 && last.label !== "opening"));
    // The clock may be coarse, and each change needs a time of its own.
    const savedAt = Math.max(Date.now(), (this.#known.get(id) ?? 0) + 1);
    const lastEdit = isOwn ? last.label : readDraft(id)?.lastEdit;
    return { id, savedAt, lastEdit, work: { ...present, scenario: session.snapshot() }, view };
  }

  #changedElsewhere(id: string): boolean {
    return this.#known.has(id) && this.#known.get(id) !== readDraft(id)?.savedAt;
  }

  #storeView(draft: Draft): void {
    if (this.#changedElsewhere(draft.id)) return;
    const old = this.unsaved.peek().find(({ id }) => id === draft.id) ?? readDraft(draft.id) ?? draft;
    this.#store({ ...old, work: draft.work, view: draft.view });
  }

  /** Gives the draft's id. It takes the place of any unsaved draft with the id `replaced`. */
  #store(draft: Draft, replaced = draft.id): string {
    const others = this.unsaved.peek().filter(({ id }) => id !== replaced);
    const written = writeDraft(draft);
    if (written) this.#known.set(draft.id, draft.savedAt);
    this.unsaved.value = written ? others : [...others, draft];
    if (written && others.length === 0)
      this.session.notices.dismissWhere(({ text }) => text === STORAGE_FULL);
    return draft.id;
  }

  #warnOfUnsaved(): void {
    if (this.state.peek() === "unsaved") this.session.notices.show({ tone: "warning", text: STORAGE_FULL });
  }
}
