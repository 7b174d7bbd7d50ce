import { effect, untracked } from "@preact/signals";
import type { Scenario } from "../../../wasm/src/types/scenario.ts";
import type { Work } from "../session/document.ts";
import { type Outcome, refusal } from "../session/problems.ts";
import type { Session } from "../session/session.ts";
import { readView, type View } from "../session/view.ts";
import { EXAMPLES } from "../sources/examples.ts";
import { openLink } from "../sources/links.ts";
import { prefersCalm } from "../ui/use-media.ts";
import { DraftKeeper } from "./draft-keeper.ts";
import { type Draft, takeUnappliedOfVersion1 } from "./drafts.ts";

/**
 * What an entry of the browser's history holds once it has been shown. Without a draft it shows what its
 * address names, or the first example.
 */
interface Entry {
  draft?: string;
}

/** The entry from which work without a draft can be had again. */
interface Source {
  entry: Entry | null;
  address: string;
  /** It is only a look at a run that the entry's own work gave, such as one of a study. */
  isLook: boolean;
}

const FIRST_EXAMPLE = `#example=${EXAMPLES[0]}`;

const bareAddress = () => location.pathname + location.search;

/** Keeps the browser's history, the drafts and the session in step: each piece of work has an entry of its own. */
export class Router {
  readonly drafts: DraftKeeper;
  /** How many openings are under way that come from an entry, and so need no new one. */
  #arriving = 0;
  /** Where each link and example was left, by its fragment. A draft keeps its own view. */
  readonly #views = new Map<string, View>();
  /** Where the open work came from, and where work that was left did, in case undo leads back to it. */
  #source?: Source;
  readonly #sources = new WeakMap<Work, Source>();
  /** The draft that was found in the storage, and not begun in this visit. */
  #resumed?: string;
  /** The present entry has yet to be shown. */
  #isBehind = true;

  constructor(readonly session: Session) {
    this.drafts = new DraftKeeper(session);
    const { opened, changes, draftId } = session.document;
    let shown = 0;
    effect(() => {
      const [isNew, changed] = [opened.value !== shown, changes.value > 0];
      shown = opened.value;
      untracked(() => {
        if (isNew) this.#turned();
        else if (changed) this.drafts.save();
      });
      // The first change begins a draft, and a clash with another tab moves the work to a new one.
      if (draftId.value && this.#arriving === 0) this.#nameDraft();
    });
    session.scenario.subscribe((scenario) => {
      if (scenario) document.title = scenario.title ? `${scenario.title} · Aggroscope` : "Aggroscope";
    });
    addEventListener("popstate", () => this.#follow());
    // The first look, and another after a restart if the worker was lost before the entry had opened.
    session.worker.trouble.subscribe((trouble) => {
      if (!trouble && this.#isBehind && this.#arriving === 0) void this.#follow();
    });
  }

  showExample(name: string): Promise<void> {
    history.pushState({}, "", `#example=${name}`);
    return this.#play(location.hash);
  }

  showDraft({ id }: Draft): Promise<void> {
    history.pushState({ draft: id }, "", bareAddress());
    return this.#follow();
  }

  showServed(scenario: Scenario): Promise<Outcome> {
    return this.#arrive(() => this.session.open(scenario, { draftId: null }));
  }

  /** What is on disk is safe there: it begins no draft, and replaces nothing in one from an earlier visit. */
  leaveResumedDraft(): void {
    const { draftId } = this.session.document;
    if (draftId.peek() === this.#resumed) draftId.value = null;
  }

  /** Opens what the present entry holds. A new tab without a link goes on with the latest draft. */
  async #follow(): Promise<void> {
    const { session } = this;
    const seen: Entry | null = history.state;
    const entry = seen ?? { draft: location.hash ? undefined : this.drafts.list()[0]?.id };
    history.replaceState(entry, "");
    const fragment = location.hash || FIRST_EXAMPLE;
    const view = seen ? this.#views.get(fragment) : undefined;
    if (!entry.draft && !location.hash && !view) await this.#play(fragment);
    else {
      const outcome = await (entry.draft ? this.#resume(entry.draft) : this.#visit(fragment, view));
      if (!outcome.ok && !session.worker.trouble.peek()) {
        if (!session.scenario.peek()) await this.#play(FIRST_EXAMPLE);
        session.report(`${entry.draft ? "Your draft" : "This link"} could not be opened.`, outcome);
      }
    }
    for (const [file, { base, text }] of Object.entries(
      session.scenario.peek() ? takeUnappliedOfVersion1() : {},
    ))
      session.document.type(file, text, base);
  }

  /** Other work has just been opened. */
  #turned(): void {
    const { left, draftId, work } = this.session.document;
    const before = this.#source;
    if (left) this.drafts.saveLeft(left);
    if (left && !left.draftId && before) {
      this.#sources.set(left.work, before);
      if (!before.isLook) this.#views.set(new URL(before.address).hash || FIRST_EXAMPLE, left.view);
    }
    const here = { entry: history.state, address: location.href, isLook: this.#arriving === 0 };
    this.#source = (here.isLook && this.#sources.get(work.peek() as Work)) || here;
    if (this.#arriving > 0) return;
    if (draftId.peek()) {
      history.pushState({}, "", bareAddress());
      this.drafts.saveView();
      return;
    }
    // Looks share one entry, which still names the work that they came from. So Back and a reload both lead there.
    const wasLook = before?.isLook && !left?.draftId;
    history[wasLook ? "replaceState" : "pushState"](this.#source.entry, "", this.#source.address);
  }

  #nameDraft(): void {
    const draft = this.session.document.draftId.peek();
    if (draft && history.state?.draft !== draft) history.replaceState({ draft }, "", bareAddress());
  }

  async #resume(id: string): Promise<Outcome> {
    if (id === this.session.document.draftId.peek()) return { ok: true, problems: [] };
    const draft = this.drafts.take(id);
    if (!draft) return refusal("It has been deleted.");
    const { scenario, ...rest } = draft.work;
    this.#resumed = id;
    return this.#arrive(() => this.session.open(scenario, { ...rest, ...readView(draft.view), draftId: id }));
  }

  #visit(fragment: string, view?: View): Promise<Outcome> {
    return this.#arrive(() => openLink(this.session, fragment, view));
  }

  async #play(example: string): Promise<void> {
    const { session } = this;
    const outcome = await this.#visit(example);
    if (session.worker.trouble.peek()) return;
    if (!session.report("The example could not be opened.", outcome).ok) return;
    // Paths and sight are drawn only for the selection, and they are what an example with walls is about.
    const { plan, entities } = session.scenario.peek() ?? {};
    if (plan && entities) session.select(entities[0].name);
    if (prefersCalm()) return;
    session.cursor.looping.value = true;
    session.cursor.play();
  }

  async #arrive(open: () => Promise<Outcome>): Promise<Outcome> {
    this.#arriving++;
    const outcome = await open();
    this.#isBehind = !outcome.ok && this.session.worker.trouble.peek() !== null;
    if (--this.#arriving === 0 && outcome.ok) this.#nameDraft();
    return outcome;
  }
}
