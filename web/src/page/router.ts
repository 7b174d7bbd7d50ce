import { effect, untracked } from "@preact/signals";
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
        if (!isNew || !this.#arriving) this.drafts.save();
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

  #resume(draft: Draft): Promise<Outcome> {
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
