import { computed } from "@preact/signals";
import type { Json } from "../../../wasm/src/types/scenario.ts";
import { Inspector } from "../inspector/inspector.tsx";
import { mount } from "../inspector/mount.tsx";
import { type Outcome, refusal } from "../session/problems.ts";
import { Session } from "../session/session.ts";
import type { RecordingView } from "../session/view.ts";
import type { Viewer } from "../session/viewer.ts";
import { withRetries } from "../sources/retry.ts";
import { prefersCalm } from "../ui/use-media.ts";
import { engineDownload } from "../worker/engine-download.ts";
import { addressOf, openSource, panelsOf, themeOf } from "./attributes.ts";
import { EmbedBar } from "./bar.tsx";
import { type Host, type InspectorEvents, isOn, type LiveRecorder } from "./host.ts";
import type { EmbeddedRecording } from "./recording.ts";

const messageOf = ({ problems }: Outcome): string =>
  problems
    .filter(({ severity }) => severity === "error")
    .map(({ message }) => message)
    .join("\n");

/** The running part of an `<aggroscope-inspector>`: a session, kept in step with the element. */
export class Embed {
  readonly #element: Host;
  readonly #session = new Session();
  /** Set while it shows a recording. */
  #recording?: EmbeddedRecording;
  #subscriptions: (() => void)[] = [];
  #loading: Promise<Outcome | null> = Promise.resolve(null);
  #isReady = false;
  #isDisposed = false;
  #inView = true;
  /** It was playing when it left the view. */
  #resting = false;

  constructor(element: Host) {
    this.#element = element;
    this.#session.openRecording = (file, view) => this.#openRecording(file, view);
    void engineDownload.start();
    this.#show();
    this.load();
  }

  get #viewer(): Viewer {
    return this.#recording?.viewer ?? this.#session;
  }

  /** Shows the recording, or with none the scenario, and raises the events of that one. */
  #show(recording?: EmbeddedRecording): void {
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    this.#recording?.viewer.dispose();
    this.#recording = recording;
    const { cursor, selected, worker } = this.#viewer;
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
  }

  async #openRecording(source: File | LiveRecorder, view?: RecordingView): Promise<Outcome> {
    const { EmbeddedRecording } = await withRetries("The view of recordings", () => import("./recording.ts"));
    const recording = EmbeddedRecording.of(source, this.#session.notices, view);
    const outcome = await recording.open();
    if (outcome.ok && !this.#isDisposed) {
      this.#session.cursor.pause();
      this.#show(recording);
    } else recording.viewer.dispose();
    return outcome;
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
    if (this.#inView) this.#viewer.cursor.play();
  }

  pause(): void {
    this.#resting = false;
    this.#viewer.cursor.pause();
  }

  seek(step: number): Promise<void> {
    if (!Number.isFinite(step) || step < 0)
      throw new Error(`Expected a step of 0 or more, but found ${step}.`);
    this.#resting = false;
    return this.#viewer.cursor.seek(step);
  }

  select(name: string | null): void {
    this.#viewer.select(name === null ? null : String(name));
  }

  async call(name: string, args: Json[]): Promise<Json> {
    if (this.#recording) throw new Error("A recording takes no calls.");
    const outcome = await this.#session.call(name, args, { keep: true });
    if (!outcome.ok) throw new Error(messageOf(outcome));
    return outcome.result;
  }

  setInView(inView: boolean): void {
    const wantsToPlay = this.#resting || this.#viewer.cursor.playing.peek();
    this.#inView = inView;
    if (!wantsToPlay) return;
    this.pause();
    this.play();
  }

  dispose(): void {
    this.#isDisposed = true;
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    this.#recording?.viewer.dispose();
    this.#session.dispose();
    mount(this.#element, null);
  }

  #render(): void {
    const element = this.#element;
    const panels = this.#recording?.panelsAmong(panelsOf(element)) ?? panelsOf(element);
    const Bar = this.#recording?.Bar;
    this.#session.editable.value = isOn(element, "editable");
    mount(
      element,
      <Inspector key={this.#viewer} session={this.#viewer} panels={panels} theme={themeOf(element)}>
        {Bar ? (
          <Bar />
        ) : (
          <EmbedBar
            source={() => addressOf(element)}
            page={() => element.getAttribute("page")}
            describes={!panels.includes("world")}
          />
        )}
      </Inspector>,
    );
  }

  async #open(): Promise<Outcome | null> {
    const element = this.#element;
    const session = this.#session;
    const { recorder } = element;
    if (!recorder && isOn(element, "live")) {
      this.#show();
      return null;
    }
    const wasReady = this.#isReady;
    this.#isReady = false;
    const before = this.#recording;
    const outcome = await (recorder
      ? this.#openRecording(recorder).catch(refusal)
      : openSource(element, session));
    if (this.#isDisposed) return null;
    session.report("The scenario could not be opened.", outcome);
    if (!outcome.ok) {
      this.#isReady = wasReady;
      this.#raise("error", { message: messageOf(outcome), problems: outcome.problems });
      return outcome;
    }
    if (before && before === this.#recording) this.#show();
    if (element.hasAttribute("select")) this.select(element.getAttribute("select"));
    await this.#seekToAttribute();
    if (this.#isDisposed) return null;
    this.#isReady = true;
    this.#raise("ready", { step: this.#viewer.cursor.step.peek() });
    if (!recorder && isOn(element, "autoplay") && !prefersCalm()) {
      this.#viewer.cursor.looping.value = true;
      this.play();
    }
    return outcome;
  }

  async #seekToAttribute(): Promise<void> {
    const step = this.#element.getAttribute("step");
    if (step !== null) await this.#viewer.cursor.seek(Number(step));
  }

  #raise<Name extends keyof InspectorEvents>(name: Name, detail: InspectorEvents[Name]): void {
    this.#element.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
