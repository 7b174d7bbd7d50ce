import { effect, untracked } from "@preact/signals";
import type { Scenario } from "../../../wasm/src/types/scenario.ts";
import type { Outcome } from "../session/problems.ts";
import type { Session } from "../session/session.ts";
import { EXAMPLES } from "../sources/examples.ts";
import { openLink } from "../sources/links.ts";
import { readView } from "../sources/view.ts";
import { prefersCalm } from "../ui/use-media.ts";
import { DraftKeeper } from "./draft-keeper.ts";
import { type Draft, listDrafts, readDraft } from "./drafts.ts";

/** Keeps the address, the drafts and the session in step. Opening something never touches a draft. */
export class Router {
  readonly drafts: DraftKeeper;
  /** What is being opened from a place where it can be found again, and so needs no new draft. */
  #arriving: { draft: Draft | null } | null = null;

  /** How many edits that come from disk are under way. */
  #loading = 0;
  /** The draft that was found in the storage, and not begun in this visit. */
  #resumed?: string;

  constructor(readonly session: Session) {
    this.drafts = new DraftKeeper(session);
    let opened = 0;
    effect(() => {
      const scenario = session.scenario.value;
      if (!scenario) return;
      document.title = scenario.title ? `${scenario.title} · Aggroscope` : "Aggroscope";
      const isNew = opened !== session.opened.value;
      opened = session.opened.value;
      untracked(() => {
        if (isNew) this.drafts.adopt(this.#arriving?.draft ?? null);
        const kept = isNew ? this.#arriving : this.#loading > 0 && !this.drafts.id;
        if (!kept) this.drafts.save();
      });
    });
    addEventListener("popstate", () => this.follow());
    // The first look, and another after a restart if the worker was lost before anything had opened.
    session.worker.trouble.subscribe((trouble) => {
      if (!trouble && !session.scenario.peek() && !this.#arriving) void this.follow();
    });
  }

  /** Opens what the address names, else this tab's draft, else the latest one, else the first example. */
  async follow(): Promise<void> {
    const { session } = this;
    const draft = location.hash ? null : (readDraft(history.state?.draft) ?? listDrafts()[0]);
    if (!location.hash && !draft) return this.#play(EXAMPLES[0]);
    const outcome = draft
      ? await this.#resume(draft)
      : await this.#arrive(null, () => openLink(session, location.hash));
    if (outcome.ok || session.worker.trouble.peek()) return;
    if (!session.scenario.peek()) await this.#play(EXAMPLES[0]);
    session.report(draft ? "Your draft could not be opened." : "This link could not be opened.", outcome);
  }

  showExample(name: string): Promise<void> {
    history.pushState(null, "", `#example=${name}`);
    return this.#play(name);
  }

  showDraft({ id }: Draft): Promise<void> {
    history.pushState({ draft: id }, "", location.pathname + location.search);
    return this.follow();
  }

  showServed(scenario: Scenario): Promise<Outcome> {
    return this.#arrive(null, () => this.session.open(scenario));
  }

  /** What is on disk is safe there: it begins no draft, and replaces nothing in one from an earlier visit. */
  async editFromDisk(change: (scenario: Scenario) => Scenario): Promise<Outcome> {
    if (this.#resumed && this.drafts.id === this.#resumed) this.drafts.adopt(null);
    this.#loading++;
    const outcome = await this.session.edit("loading from disk", change);
    this.#loading--;
    return outcome;
  }

  #resume(draft: Draft): Promise<Outcome> {
    this.#resumed = draft.id;
    return this.#arrive(draft, () => this.session.open(draft.scenario, readView(draft.view)));
  }

  async #play(example: string): Promise<void> {
    const { session } = this;
    const outcome = await this.#arrive(null, () => openLink(session, `example=${example}`));
    if (session.worker.trouble.peek()) return;
    if (!session.report("The example could not be opened.", outcome).ok || prefersCalm()) return;
    session.cursor.looping.value = true;
    session.cursor.play();
  }

  async #arrive(draft: Draft | null, open: () => Promise<Outcome>): Promise<Outcome> {
    const arriving = { draft };
    this.#arriving = arriving;
    const outcome = await open();
    if (this.#arriving === arriving) this.#arriving = null;
    return outcome;
  }
}
