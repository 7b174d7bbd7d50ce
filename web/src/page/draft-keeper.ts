import { computed, signal } from "@preact/signals";
import { newDraftId, type Opening } from "../session/document.ts";
import type { Session } from "../session/session.ts";
import { type Draft, deleteDraft, listDrafts, readDraft, writeDraft } from "./drafts.ts";

const contentOf = (draft: Draft | null) => JSON.stringify(draft?.work);

/** Stores this tab's work as drafts, and moves to a new draft rather than share one with another tab. */
export class DraftKeeper {
  /** The drafts that the storage had no room for. They last as long as this tab, which asks before it closes. */
  readonly unsaved = signal<Draft[]>([]);
  readonly state = computed(() => {
    if (this.unsaved.value.length > 0) return "unsaved";
    return this.session.document.draftId.value ? "saved" : "none";
  });
  /** What the storage held under each id when this tab last read or wrote it. */
  readonly #known = new Map<string, string>();

  constructor(readonly session: Session) {
    addEventListener("storage", () => {
      const id = session.document.draftId.peek();
      if (id && this.#changedElsewhere(id)) this.save();
    });
    // The view and the run's length change too often to be stored each time.
    addEventListener("pagehide", () => this.save());
    document.addEventListener("visibilitychange", () => document.hidden && this.save());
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
    if (stored) this.#known.set(id, contentOf(stored));
    return stored;
  }

  /** Deletes a draft, which may make room for those that had none. */
  delete(id: string): void {
    const { draftId } = this.session.document;
    deleteDraft(id);
    if (draftId.peek() === id) draftId.value = null;
    const waiting = this.unsaved.peek().filter((draft) => draft.id !== id);
    this.unsaved.value = [];
    for (const draft of waiting) this.#store(draft);
  }

  /** Stores the work that is open, if it needs a draft. */
  save(): void {
    const { session } = this;
    const { work, draftId } = session.document;
    const [present, id] = [work.peek(), draftId.peek()];
    if (!present || !id) return;
    const wasSafe = this.state.peek() !== "unsaved";
    // While a draft is still loading there is no view yet, and the stored one holds.
    const view = session.cursor.frame.peek() ? session.view() : (readDraft(id)?.view ?? session.view());
    const scenario = session.snapshot();
    draftId.value = this.#store({ id, savedAt: Date.now(), work: { ...present, scenario }, view });
    if (wasSafe) this.#warnOfUnsaved();
  }

  /** Stores the work that has just been left, with the place where it was left. */
  saveLeft({ work, draftId: id, view }: Opening): void {
    if (id) this.#store({ id, savedAt: Date.now(), work, view });
    this.#warnOfUnsaved();
  }

  #changedElsewhere(id: string): boolean {
    return this.#known.has(id) && this.#known.get(id) !== contentOf(readDraft(id));
  }

  /** Gives the id under which the draft is now kept. */
  #store(wanted: Draft): string {
    const draft = this.#changedElsewhere(wanted.id) ? { ...wanted, id: newDraftId() } : wanted;
    const others = this.unsaved.peek().filter(({ id }) => id !== wanted.id);
    const written = writeDraft(draft);
    if (written) this.#known.set(draft.id, contentOf(draft));
    this.unsaved.value = written ? others : [...others, draft];
    return draft.id;
  }

  #warnOfUnsaved(): void {
    if (this.state.peek() !== "unsaved") return;
    this.session.notices.show({
      tone: "warning",
      text: "The browser's storage is full or switched off, so the drafts marked “Not saved” in the gallery live only in this tab. Download them, or delete old drafts.",
    });
  }
}
