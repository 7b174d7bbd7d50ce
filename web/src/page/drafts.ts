import type { Link } from "../../../wasm/src/types/scenario.ts";
import { SCENARIO_JSON, type Unapplied, type Work } from "../session/document.ts";

/** Drafts are stored data: a later format takes a new number, and these stay readable. */
const VERSION = 2;
/** Version 1 has no `unapplied` and no `baseline`. In version 2, `mod` and `lastEdit` may be missing. */
const READABLE_VERSIONS = [1, VERSION];
const PREFIX = "aggroscope.draft.";

export interface Draft {
  id: string;
  /** When the work last changed, in milliseconds since 1970. Looking leaves it as it is. */
  savedAt: number;
  /** The label of that change, to tell the draft from others of its title. */
  lastEdit?: string;
  work: Work;
  view?: Link["view"];
}

/** Null if it is missing, damaged or of a later version; what is stored is left as it is. */
export function readDraft(id: string): Draft | null {
  try {
    const stored = JSON.parse(localStorage.getItem(PREFIX + id) ?? "");
    const { version, savedAt, scenario, unapplied = {}, baseline = null, view } = stored;
    const usable = READABLE_VERSIONS.includes(version) && Number.isFinite(savedAt);
    if (!usable || scenario?.constructor !== Object) return null;
    // An older draft does not say which files were edited, so any of them may have been.
    const { mod = { edited: Object.keys(scenario.files ?? {}) }, lastEdit } = stored;
    return { id, savedAt, lastEdit, work: { scenario, unapplied, baseline, mod: mod ?? undefined }, view };
  } catch {
    return null;
  }
}

export function listDrafts(): Draft[] {
  try {
    return Object.keys(localStorage).flatMap(
      (key) => (key.startsWith(PREFIX) && readDraft(key.slice(PREFIX.length))) || [],
    );
  } catch {
    // The browser allows this page no storage.
    return [];
  }
}

/** False when the storage is full or forbidden, which leaves the older text in place. */
export function writeDraft({ id, work, ...rest }: Draft): boolean {
  try {
    localStorage.setItem(
      PREFIX + id,
      JSON.stringify({ version: VERSION, ...rest, ...work, mod: work.mod ?? null }),
    );
    return true;
  } catch {
    return false;
  }
}

export function deleteDraft(id: string): void {
  if (readDraft(id)) localStorage.removeItem(PREFIX + id);
}

/** Version 1 kept unapplied text apart from the drafts, in the tab's own storage. This takes it out of there. */
export function takeUnappliedOfVersion1(): Unapplied {
  const take = (editor: string): Unapplied => {
    const key = `aggroscope.unapplied.${editor}`;
    const text = sessionStorage.getItem(key);
    sessionStorage.removeItem(key);
    return JSON.parse(text ?? "{}");
  };
  try {
    const json = take("scenario")["scenario.json"];
    return { ...take("lua"), ...(json && { [SCENARIO_JSON]: json }) };
  } catch {
    return {};
  }
}
