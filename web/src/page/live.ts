import { signal } from "@preact/signals";
import type { Files } from "../../../wasm/src/types/scenario.ts";
import { problemsOf } from "../session/problems.ts";
import type { Session } from "../session/session.ts";

/** What `aggroscope serve --mod` sends on connecting, and whenever a file of the mod is saved. */
type Update = { name: string } & ({ files: Files; scenario?: string } | { error: string });

/** Replays the scenario with the mod that the server watches, if it watches one. */
export class LiveMod {
  readonly status = signal<{ name: string; connected: boolean } | null>(null);
  #applied?: { files: Files; scenario?: string };

  constructor(readonly session: Session) {
    session.opened.subscribe((count) => {
      if (count === 1) this.#connect();
      else if (this.#applied) void this.#apply(this.status.peek()?.name ?? "", this.#applied.files);
    });
  }

  #connect(): void {
    const address = document.querySelector<HTMLMetaElement>('meta[name="aggroscope-live"]')?.content;
    if (!address) return;
    const updates = new EventSource(address);
    updates.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    updates.onerror = () => {
      const status = this.status.peek();
      this.status.value = status && { ...status, connected: false };
    };
  }

  async #receive(update: Update): Promise<void> {
    const { name } = update;
    this.status.value = { name, connected: true };
    if ("error" in update) {
      this.session.report(`${name} could not be read.`, { ok: false, problems: problemsOf(update.error) });
      return;
    }
    const changed = update.scenario !== this.#applied?.scenario;
    this.#applied = update;
    await this.#apply(name, update.files, changed ? update.scenario : undefined);
  }

  async #apply(name: string, files: Files, scenarioText?: string): Promise<void> {
    const { session } = this;
    const failure = `${name} could not be loaded.`;
    // The mod that hung the worker has just been changed, so it gets another try.
    const stuck = session.worker.trouble.peek() !== null;
    if (stuck) await session.restart(false);
    const read = scenarioText === undefined ? null : await session.worker.engine.readScenario(scenarioText);
    if (read && !session.report(failure, { ...read, ok: read.value !== null }).ok) return;
    const outcome = await session.edit(`loading ${name}`, (scenario) => ({
      ...(read?.value ?? scenario),
      files,
    }));
    if (!session.report(failure, outcome).ok) return;
    if (stuck) await session.restart(true);
    session.notices.clear();
    session.notices.show({ tone: "info", text: `Replayed with ${name} as it is on disk.` });
  }
}
