import { type ReadonlySignal, signal } from "@preact/signals";
import type { Catalog } from "../../../wasm/src/types/catalog.ts";
import type { Scenario } from "../../../wasm/src/types/scenario.ts";
import type { PanelId } from "../panels/registry.ts";
import { WorkerClient, withEngine } from "../worker/client.ts";
import { Cursor } from "./cursor.ts";
import { Notices } from "./notices.ts";
import { DECLINED, type Outcome } from "./problems.ts";
import type { Camera, View } from "./view.ts";

/** A request to bring a panel forward, perhaps at a line of a file. */
export interface Reveal {
  panel: PanelId;
  place?: { file: string; line: number };
  /** A panel in the dock is about to show more than a few rows, and the dock grows for it. */
  tall?: boolean;
}

/** The state of one inspector, as far as looking goes. `Session` adds a scenario to edit, and `RecordedSession` a file. */
export abstract class Viewer {
  readonly worker = new WorkerClient();
  /** The name of the selected entity; see `select`. */
  readonly selected = signal<string | null>(null);
  /** Null while the canvas keeps everything in view by itself. */
  readonly camera = signal<Camera | null>(null);
  readonly revealed = signal<Reveal | null>(null);
  readonly showingShortcuts = signal(false);
  readonly cursor: Cursor;

  /** It shows what another program did, and runs no scenario. */
  abstract readonly showsRecording: boolean;
  /** Counts the runs opened, so that a view can tell a new one from an edit. */
  abstract readonly opened: ReadonlySignal<number>;
  /** What the ghosts and the plot's dashed lines come from. It is a new object whenever that changes. */
  abstract readonly comparedWith: ReadonlySignal<{ name: "baseline" | "recording" } | null>;

  #catalog?: Catalog;

  constructor(
    readonly scenario: ReadonlySignal<Scenario | null> = signal(null),
    readonly notices = new Notices(),
  ) {
    this.cursor = new Cursor(this.worker.runner, this.selected, scenario);
  }

  /** Shows the same run in a fresh worker. */
  abstract restart(): Promise<Outcome>;

  async catalog(): Promise<Catalog> {
    this.#catalog ??= await withEngine(this.worker, (engine) => engine.catalog());
    return this.#catalog;
  }

  view(): View {
    const { step, seeking } = this.cursor;
    const view = { step: seeking.peek() ?? step.peek(), selected: this.selected.peek() };
    const camera = this.camera.peek();
    if (!camera) return view;
    return {
      ...view,
      camera: { x: Math.round(camera.x), y: Math.round(camera.y), span: Math.round(camera.span) },
    };
  }

  select(name: string | null): void {
    if (name === this.selected.peek()) return;
    this.selected.value = name;
    void this.cursor.refresh();
  }

  reveal(panel: PanelId, place?: Reveal["place"]): void {
    this.revealed.value = { panel, place };
  }

  /** Shows a failed outcome as a notice, for actions that have no place of their own for it. Success takes it away. */
  report<T extends Outcome>(failure: string, outcome: T): T {
    if (outcome.ok || outcome === DECLINED) this.notices.dismissWhere(({ text }) => text === failure);
    else this.notices.show({ tone: "error", text: failure, problems: outcome.problems });
    return outcome;
  }

  dispose(): void {
    this.cursor.cancel();
    this.worker.dispose();
  }
}
