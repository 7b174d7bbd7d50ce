import { signal } from "@preact/signals";
import type { Session } from "../session/session.ts";
import { viewOf } from "../sources/view.ts";
import { type Draft, readDraft, writeDraft } from "./drafts.ts";

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** Keeps this tab's work in a draft, and moves to a new one rather than share it with another tab. */
export class DraftKeeper {
  readonly state = signal<"none" | "saved" | "unsaved">("none");
  /** The draft as this tab last read or wrote it. */
  #draft: Draft | null = null;

  constructor(readonly session: Session) {
    addEventListener("storage", () => {
      if (this.#draft && !this.#isOurs(this.#draft)) this.save();
    });
    addEventListener("pagehide", () => {
      if (this.#draft && session.cursor.frame.peek()) this.#write();
    });
    addEventListener("beforeunload", (event) => {
      if (this.state.peek() === "unsaved") event.preventDefault();
    });
  }

  get id(): string | undefined {
    return this.#draft?.id;
  }

  /** Goes on with a stored draft, or with null lets the next edit begin a new one. */
  adopt(draft: Draft | null): void {
    this.#draft = draft;
    this.state.value = draft ? "saved" : "none";
  }

  save(): void {
    const warned = this.state.peek() === "unsaved";
    if (this.#write()) history.replaceState({ draft: this.id }, "", location.pathname + location.search);
    else if (!warned) {
      this.session.notices.show({
        tone: "warning",
        text: "The browser's storage is full or switched off, so your changes live only in this tab. Download the scenario, or delete old drafts in the gallery.",
      });
    }
  }

  #isOurs({ id, scenario }: Draft): boolean {
    return JSON.stringify(readDraft(id)?.scenario) === JSON.stringify(scenario);
  }

  #write(): boolean {
    const id = this.#draft && this.#isOurs(this.#draft) ? this.#draft.id : newId();
    const draft = {
      id,
      savedAt: Date.now(),
      scenario: this.session.scenario.peek() ?? {},
      view: viewOf(this.session),
    };
    try {
      writeDraft(draft);
      this.adopt(draft);
      return true;
    } catch {
      this.state.value = "unsaved";
      return false;
    }
  }
}
