import { computed } from "@preact/signals";
import type { Json } from "../../../wasm/src/types/scenario.ts";
import { Inspector } from "../inspector/inspector.tsx";
import { mount } from "../inspector/mount.tsx";
import type { Outcome } from "../session/problems.ts";
import { Session } from "../session/session.ts";
import { prefersCalm } from "../ui/use-media.ts";
import { engineDownload } from "../worker/engine-download.ts";
import { openSource, panelsOf, themeOf } from "./attributes.ts";
import { EmbedBar } from "./bar.tsx";
import { type Host, type InspectorEvents, isOn } from "./host.ts";

const messageOf = ({ problems }: Outcome): string =>
  problems
    .filter(({ severity }) => severity === "error")
    .map(({ message }) => message)
    .join("\n");

/** The running part of an `<aggroscope-inspector>`: a session, kept in step with the element. */
export class Embed {
  readonly #element: Host;
  readonly #session = new Session();
  readonly #subscriptions: (() => void)[];
  #loading: Promise<Outcome | null> = Promise.resolve(null);
  #isReady = false;
  #isDisposed = false;
  #inView = true;
  /** It was playing when it left the view. */
  #resting = false;

  constructor(element: Host) {
    this.#element = element;
    void engineDownload.start();
    const { cursor, selected, worker } = this.#session;
    // A seek is one move, however many steps it shows on its way.
    let restingStep = 0;
    const reached = computed(() => {
      if (cursor.seeking.value === null) restingStep = cursor.step.value;
      return restingStep;
    });
    this.#subscriptions = [
      reached.subscribe((step) => this.#isReady && this.#raise("step", { step })),
      selected.subscribe((name) => this.#isReady && this.#raise("select", { name })),
      worker.trouble.subscribe((trouble) => {
        if (trouble?.kind === "died" && this.#isReady)
          this.#raise("error", { message: trouble.cause, problems: [] });
      }),
      engineDownload.state.subscribe((state) => {
        if (state instanceof Error) this.#raise("error", { message: state.message, problems: [] });
      }),
    ];
    this.#render();
    this.load();
  }

  load(): void {
    this.#loading = this.#loading.then(() => this.#open());
  }

  /** Rejects if the engine could not be fetched, or the scenario could not be opened. */
  async loaded(): Promise<void> {
    await engineDownload.start();
    const state = engineDownload.state.peek();
    if (state instanceof Error) throw state;
    const outcome = await this.#loading;
    if (outcome && !outcome.ok) throw new Error(messageOf(outcome));
  }

  follow(attribute: string): void {
    if (["src", "example", "link"].includes(attribute)) this.load();
    else if (attribute === "step") void this.#loading.then(() => this.#seekToAttribute());
    else if (attribute === "select")
      void this.#loading.then(() => this.select(this.#element.getAttribute("select")));
    else this.#render();
  }

  play(): void {
    this.#resting = !this.#inView;
    if (this.#inView) this.#session.cursor.play();
  }

  pause(): void {
    this.#resting = false;
    this.#session.cursor.pause();
  }

  seek(step: number): Promise<void> {
    if (!Number.isFinite(step) || step < 0)
      throw new Error(`Expected a step of 0 or more, but found ${step}.`);
    this.#resting = false;
    return this.#session.cursor.seek(step);
  }

  select(name: string | null): void {
    this.#session.select(name === null ? null : String(name));
  }

  async call(name: string, args: Json[]): Promise<Json> {
    const outcome = await this.#session.call(name, args, { keep: true });
    if (!outcome.ok) throw new Error(messageOf(outcome));
    return outcome.result;
  }

  setInView(inView: boolean): void {
    const wantsToPlay = this.#resting || this.#session.cursor.playing.peek();
    this.#inView = inView;
    if (!wantsToPlay) return;
    this.pause();
    this.play();
  }

  dispose(): void {
    this.#isDisposed = true;
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    this.#session.dispose();
    mount(this.#element, null);
  }

  #render(): void {
    const element = this.#element;
    const panels = panelsOf(element);
    this.#session.editable.value = isOn(element, "editable");
    mount(
      element,
      <Inspector session={this.#session} panels={panels} theme={themeOf(element)}>
        <EmbedBar page={() => element.getAttribute("page")} describes={!panels.includes("world")} />
      </Inspector>,
    );
  }

  async #open(): Promise<Outcome | null> {
    const element = this.#element;
    const session = this.#session;
    const wasReady = this.#isReady;
    this.#isReady = false;
    const outcome = await openSource(element, session);
    if (this.#isDisposed) return null;
    if (!outcome.ok) {
      this.#isReady = wasReady;
      session.report("The scenario could not be opened.", outcome);
      this.#raise("error", { message: messageOf(outcome), problems: outcome.problems });
      return outcome;
    }
    if (element.hasAttribute("select")) this.select(element.getAttribute("select"));
    await this.#seekToAttribute();
    if (this.#isDisposed) return null;
    this.#isReady = true;
    this.#raise("ready", { step: session.cursor.step.peek() });
    if (isOn(element, "autoplay") && !prefersCalm()) {
      session.cursor.looping.value = true;
      this.play();
    }
    return outcome;
  }

  async #seekToAttribute(): Promise<void> {
    const step = this.#element.getAttribute("step");
    if (step !== null) await this.#session.cursor.seek(Number(step));
  }

  #raise<Name extends keyof InspectorEvents>(name: Name, detail: InspectorEvents[Name]): void {
    this.#element.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
