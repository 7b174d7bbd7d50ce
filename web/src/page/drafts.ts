import type { Scenario } from "../../../wasm/src/types/scenario.ts";
import type { View } from "../sources/view.ts";

/** Drafts are stored data: a later format takes a new number, and this one stays readable. */
const VERSION = 1;
const PREFIX = "aggroscope.draft.";

export interface Draft {
  id: string;
  /** Milliseconds since 1970. */
  savedAt: number;
  scenario: Scenario;
  view?: View;
}

/** Null if it is missing, damaged or of another version; what is stored is left as it is. */
export function readDraft(id: string): Draft | null {
  try {
    const { version, savedAt, scenario, view } = JSON.parse(localStorage.getItem(PREFIX + id) ?? "");
    const usable = version === VERSION && Number.isFinite(savedAt) && scenario?.constructor === Object;
    return usable ? { id, savedAt, scenario, view } : null;
  } catch {
    return null;
  }
}

/** Newest first. */
export function listDrafts(): Draft[] {
  try {
    return Object.keys(localStorage)
      .flatMap((key) => (key.startsWith(PREFIX) && readDraft(key.slice(PREFIX.length))) || [])
      .sort((a, b) => b.savedAt - a.savedAt);
  } catch {
    // The browser allows this page no storage.
    return [];
  }
}

/** Throws when the storage is full or forbidden, which leaves the older text in place. */
export function writeDraft({ id, ...draft }: Draft): void {
  localStorage.setItem(PREFIX + id, JSON.stringify({ version: VERSION, ...draft }));
}

export function deleteDraft(id: string): void {
  localStorage.removeItem(PREFIX + id);
}
