import { computed, effect, signal, untracked } from "@preact/signals";
import type { Control, Json, Scenario } from "../../../wasm/src/types/scenario.ts";
import type { Session } from "../session/session.ts";

const withoutExpects = (scenario: Scenario): Scenario => ({
  ...scenario,
  calls: scenario.calls?.map(({ expect: _, ...call }) => call),
});

/** The scenario's controls. Moving one is an edit, so links, downloads and undo all follow it. */
export class Controls {
  readonly all = computed(() => (this.#session.scenario.value?.controls ?? []) as Control[]);
  /** What each path holds, or is about to. Null stands for a value that its control cannot show. */
  readonly values = signal<Json[]>([]);
  /** What each path that has been moved held at first. */
  readonly #originals = signal<Record<string, Json>>({});
  readonly moved = computed(() => Object.keys(this.#originals.value).length > 0);

  readonly #session: Session;
  /** The scenario before the latest moves. Each starts from it, since setting a table's field adds a patch. */
  #base: Scenario = {};
  #set: Record<string, Json> = {};
  /** The document's count of changes after the last move. Any other count means that `#base` is out of date. */
  #changes = -1;
  /** Whether `#base` is the scenario with no control moved. */
  #baseIsOriginal = true;
  #replaying = false;
  #waiting = false;

  constructor(session: Session) {
    this.#session = session;
    session.opened.subscribe(() => {
      this.#originals.value = {};
      this.values.value = [];
      this.#changes = -1;
    });
    const settled = computed(() => (session.busy.value === 0 ? this.all.value : null));
    effect(() => {
      if (settled.value?.length) untracked(() => void this.#read());
    });
  }

  move(index: number, value: Json): Promise<void> {
    const { path } = this.all.peek()[index];
    this.#followEdits();
    this.#originals.value = { [path]: this.values.peek()[index], ...this.#originals.peek() };
    this.values.value = this.values.peek().with(index, value);
    this.#set[path] = value;
    return this.#replay();
  }

  reset(): Promise<void> {
    this.#followEdits();
    const originals = Object.entries(this.#originals.peek()).filter(([, value]) => value !== null);
    this.#set = this.#baseIsOriginal ? {} : Object.fromEntries(originals);
    this.#originals.value = {};
    return this.#replay();
  }

  #followEdits(): void {
    const changes = this.#session.document.changes.peek();
    if (this.#replaying || changes === this.#changes) return;
    [this.#base, this.#set] = [this.#session.snapshot(), {}];
    this.#baseIsOriginal = !this.moved.peek();
  }

  /** A slider moves faster than a run replays, so only its latest place is played. */
  async #replay(): Promise<void> {
    const session = this.#session;
    this.#waiting = true;
    if (this.#replaying) return;
    this.#replaying = true;
    const [opened, looping] = [session.opened.peek(), session.cursor.looping.peek()];
    while (this.#waiting && opened === session.opened.peek()) {
      this.#waiting = false;
      const merges = session.document.changes.peek() === this.#changes;
      const outcome = await session.edit("moving a control", (now) => this.#moved(now), {
        byReader: true,
        merges,
      });
      this.#changes = session.document.changes.peek();
      session.report("That value will not do.", outcome);
    }
    session.cursor.looping.value = looping;
    this.#replaying = false;
    await this.#read();
  }

  /** The expects describe the values that their author chose. One who can edit keeps them, as part of their work. */
  #moved({ steps }: Scenario): Scenario {
    const keepsExpects = this.#session.editable.peek() || !this.moved.peek();
    return { ...(keepsExpects ? this.#base : withoutExpects(this.#base)), steps, set: this.#set };
  }

  async #read(): Promise<void> {
    if (this.#replaying) return;
    const values = await this.#session.worker.inspect.controlValues().catch(() => null);
    if (values && !this.#replaying) this.values.value = values;
  }
}
