import type { Json, ScenarioSource } from "../../../wasm/src/types/scenario.ts";
import { withRetries } from "../sources/retry.ts";
import type { Embed } from "./embed.tsx";
import { type LiveRecorder, wordsOf } from "./host.ts";

export type { InspectorEvents, LiveRecorder } from "./host.ts";

const TAG = "aggroscope-inspector";

/** Panels that share the element need a taller one. It is sized before anything loads, so the page stays put. */
function hostStyle(panels: string[]): string {
  const shared = panels.includes("all") || panels.filter((name) => name !== "timeline").length > 1;
  return `
    :host { display: block; height: ${shared ? 760 : 420}px; contain: layout; }
    :host([hidden]) { display: none; }
    .placeholder {
      display: grid; place-content: center; justify-items: center; gap: 12px; box-sizing: border-box; height: 100%;
      margin: 0; padding: 24px; border: 1px solid #8884; border-radius: 8px; font: 14px system-ui; text-align: center;
    }`;
}

function makeButton(textContent: string, onclick: () => unknown): HTMLButtonElement {
  return Object.assign(document.createElement("button"), { type: "button", textContent, onclick });
}

// A server that renders a page imports this module too, and has no DOM.
const Base = globalThis.HTMLElement ?? (class {} as typeof HTMLElement);

/** A live inspector in someone else's page. Until it is first seen or steered, it loads nothing. */
export class InspectorElement extends Base {
  static observedAttributes = ["src", "example", "link", "panels", "theme", "editable", "step", "select"];

  #scenario: ScenarioSource | null = null;
  #recorder: LiveRecorder | null = null;
  #embed: Promise<Embed> | null = null;
  #sheet = new CSSStyleSheet();
  /** Stands in for the inspector while its script is on its way, or has failed. */
  #placeholder = Object.assign(document.createElement("p"), { className: "placeholder", role: "status" });
  #watcher = new IntersectionObserver((entries) => this.#setInView(entries.at(-1)?.isIntersecting ?? false));

  constructor() {
    super();
    this.#sheet.replaceSync(hostStyle([]));
    this.attachShadow({ mode: "open" }).adoptedStyleSheets = [this.#sheet];

    // A script that ran before this one has left a plain property, which would hide the accessor.
    for (const name of ["scenario", "recorder"] as const) {
      const early = Object.getOwnPropertyDescriptor(this, name);
      if (early && Reflect.deleteProperty(this, name)) this[name] = early.value;
    }
  }

  /** An object or JSON text. It comes before the attributes and the children. */
  get scenario(): ScenarioSource | null {
    return this.#scenario;
  }

  set scenario(scenario: ScenarioSource | null) {
    this.#scenario = scenario;
    this.#ifStarted((embed) => embed.load());
  }

  /** Shows and checks a game in the same page as it runs. It comes before every other source. */
  get recorder(): LiveRecorder | null {
    return this.#recorder;
  }

  set recorder(recorder: LiveRecorder | null) {
    this.#recorder = recorder;
    this.#ifStarted((embed) => embed.load());
  }

  async play(): Promise<void> {
    (await this.#ready()).play();
  }

  async pause(): Promise<void> {
    (await this.#ready()).pause();
  }

  /** Pauses, and resolves once it is at that step. */
  async seek(step: number): Promise<void> {
    await (await this.#ready()).seek(step);
  }

  async select(name: string | null): Promise<void> {
    (await this.#ready()).select(name);
  }

  /** Makes a call at the current step, and gives its result. One that changes the run needs `editable`. */
  async call(name: string, args: Json[] = []): Promise<Json> {
    return (await this.#ready()).call(name, args);
  }

  connectedCallback(): void {
    this.#watcher.observe(this);
  }

  disconnectedCallback(): void {
    this.#watcher.disconnect();
    this.#ifStarted((embed) => embed.dispose());
    this.#embed = null;
    this.#placeholder.remove();
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (name === "panels") this.#sheet.replaceSync(hostStyle(wordsOf(this, name)));
    if (before !== after) this.#ifStarted((embed) => embed.follow(name));
  }

  #setInView(inView: boolean): void {
    if (inView) void this.#start();
    this.#ifStarted((embed) => embed.setInView(inView));
  }

  #start(): Promise<Embed> {
    if (this.#embed) return this.#embed;
    const placeholder = this.#placeholder;
    placeholder.replaceChildren("Loading Aggroscope…");
    this.shadowRoot?.append(placeholder);
    const embed = withRetries("Aggroscope", () => import("./embed.tsx")).then(({ Embed }) => {
      placeholder.remove();
      return new Embed(this);
    });
    embed.catch(({ message }: Error) => {
      if (this.#embed !== embed) return;
      this.#embed = null;
      const [again, reload] = [() => this.#setInView(true), () => location.reload()];
      placeholder.replaceChildren(
        message,
        makeButton("Try again", again),
        makeButton("Reload the page", reload),
      );
      this.dispatchEvent(new CustomEvent("error", { detail: { message, problems: [] } }));
    });
    this.#embed = embed;
    return embed;
  }

  #ifStarted(work: (embed: Embed) => void): void {
    this.#embed?.then(work, () => {});
  }

  async #ready(): Promise<Embed> {
    if (!this.isConnected) throw new Error(`Put the <${TAG}> in the page first.`);
    const embed = await this.#start();
    await embed.loaded();
    return embed;
  }
}

declare global {
  interface HTMLElementTagNameMap {
    [TAG]: InspectorElement;
  }
}

if (globalThis.customElements && !customElements.get(TAG)) customElements.define(TAG, InspectorElement);
