import { signal } from "@preact/signals";
import type { Files, ModFile, Scenario } from "../../../wasm/src/types/scenario.ts";
import { takeFiles } from "../files/arrivals.ts";
import { takeDefinitions } from "../files/definitions.ts";
import { fileNameOf, textIn } from "../files/mod-edits.ts";
import { hasFiles } from "../files/mod-text.ts";
import { type Outcome, refusal } from "../session/problems.ts";
import type { Router } from "./router.ts";

/** What `aggroscope serve` sends on connecting, and whenever a file that it watches is saved. */
type Update = { name: string } & ({ files: Files; scenario?: string } | { error: string });

/** `mods/<name>` for a file of a served mod. */
const modFolderOf = (path: string) => path.split("/", 2).join("/");

/** Adds the served mods to the scenario's own files, in place of any earlier version of them. */
function withMods(scenario: Scenario, mods: Files): Scenario {
  const served = new Set(Object.keys(mods).map(modFolderOf));
  const own = Object.entries(scenario.files ?? {}).filter(([path]) => !served.has(modFolderOf(path)));
  return { ...scenario, files: { ...Object.fromEntries(own), ...mods } };
}

/** Replays the scenario with the mod that the server watches, if it watches one. */
export class LiveMod {
  readonly status = signal<{ name: string; connected: boolean } | null>(null);
  #files?: Files;
  /** The served scenario as it was last on disk. */
  #served?: Scenario;
  /** The game's, which come just before the first update and wait for it. */
  #definitions: ModFile[] = [];

  constructor(readonly router: Router) {
    router.session.opened.subscribe((count) => {
      if (count === 1) this.#connect();
      else if (this.#files && hasFiles(this.#files)) void this.#report(this.#putIn(this.#files));
    });
  }

  #connect(): void {
    const address = document.querySelector<HTMLMetaElement>('meta[name="aggroscope-live"]')?.content;
    if (!address) return;
    const updates = new EventSource(address);
    updates.onmessage = ({ data }) => this.#report(this.#receive(JSON.parse(data)));
    updates.addEventListener("definitions", ({ data }) => {
      this.#definitions = JSON.parse(data);
    });
    updates.onerror = () => {
      const status = this.status.peek();
      this.status.value = status && { ...status, connected: false };
    };
  }

  async #receive(update: Update): Promise<Outcome> {
    const { session } = this.router;
    this.status.value = { name: update.name, connected: true };
    if ("error" in update) throw new Error(update.error);
    // The mod that hung the worker has just been changed, so it gets another try.
    if (session.worker.trouble.peek()) await session.restart(false);
    if (this.#definitions.length > 0) await takeDefinitions(session, this.#definitions.splice(0));
    const outcome = await this.#load(update.files, update.scenario);
    this.#files = update.files;
    return outcome;
  }

  /** Edits made in the page stay for as long as only the mod changes. */
  async #load(files: Files, text?: string): Promise<Outcome> {
    if (text === undefined) return this.#putIn(files, this.#files);
    const { value, problems } = await this.router.session.worker.engine.readScenario(text);
    if (!value) return { ok: false, problems };
    const before = this.#served;
    this.#served = value;
    if (!before) return this.router.showServed(value);
    const isUnchanged = JSON.stringify(withMods(before, files)) === JSON.stringify(withMods(value, files));
    return this.#putIn(files, this.#files, isUnchanged ? undefined : value);
  }

  #putIn(files: Files, earlier?: Files, scenario?: Scenario): Promise<Outcome> {
    const served = new Set(Object.keys(files).map(modFolderOf));
    const arrival = {
      files: scenario ? (withMods(scenario, files).files ?? {}) : files,
      replaces: (path: string) => scenario !== undefined || served.has(modFolderOf(path)),
    };
    this.router.leaveResumedDraft();
    return takeFiles(this.router.session, arrival, {
      ...{ label: "loading from disk", name: "the version on disk", scenario, fromDisk: true, lua: true },
      isUnchanged: (path) =>
        !scenario && earlier !== undefined && textIn(earlier, path) === textIn(files, path),
    });
  }

  async #report(loading: Promise<Outcome>): Promise<void> {
    const { session } = this.router;
    const outcome = await loading.catch(refusal);
    const name = this.status.peek()?.name;
    if (!session.report(`${name} could not be loaded.`, outcome).ok) return;
    session.notices.clear();
    const kept = session.document.work.peek()?.mod?.edited.filter((path) => this.#files?.[path]) ?? [];
    const except = kept.length > 0 ? `, but for your edits here to ${kept.map(fileNameOf).join(", ")}` : "";
    session.notices.show({ tone: "info", text: `Replayed with ${name} as it is on disk${except}.` });
  }
}
