import { computed, effect, signal, untracked } from "@preact/signals";
import type { Caption, Scenario } from "../../../wasm/src/types/scenario.ts";
import type { Session } from "../session/session.ts";

/** The search for the captions' events shares the worker with the run on show, so it takes short turns. */
const SLICE_MS = 10;

/** A caption with the step at which it shows in this run, and its place in the scenario's `guide`. */
export interface Stop extends Caption {
  step: number;
  index: number;
}

/** The scenario's captions, kept in step with the time cursor. */
export class Guide {
  /** In order of step. A caption whose event never comes is left out. */
  readonly stops = signal<Stop[]>([]);
  /** An index into `stops`, or -1 before the first. */
  readonly position = computed(() => {
    const { seeking, step } = this.#session.cursor;
    const [stops, now, chosen] = [this.stops.value, seeking.value ?? step.value, this.#chosen.value];
    const last = stops.findLastIndex((stop) => stop.step <= now);
    return last >= 0 && stops[chosen]?.step === stops[last].step ? chosen : last;
  });
  readonly current = computed<Stop | undefined>(() => this.stops.value[this.position.value]);

  readonly #session: Session;
  /** Where Previous or Next went last, which tells captions of one step apart. */
  readonly #chosen = signal(-1);
  #search = 0;
  /** Whom the guide selected last. A reader who has selected someone else keeps them as the run plays. */
  #selected: string | null = null;

  constructor(session: Session) {
    this.#session = session;
    const { cursor, opened, scenario, luaEnabled, busy } = session;
    opened.subscribe(() => {
      this.stops.value = [];
      this.#chosen.value = -1;
      this.#selected = null;
    });
    let searched: unknown[] = [];
    effect(() => {
      const wanted = [scenario.value, luaEnabled.value, opened.value] as const;
      if (busy.value > 0 || wanted.every((part, at) => part === searched[at])) return;
      searched = [...wanted];
      untracked(() => void this.#find(wanted[0] ?? {}, wanted[1]));
    });
    this.stops.subscribe((stops) => {
      cursor.pauseAt = stops.filter(({ pause }) => pause).map(({ step }) => step);
    });
    computed(() => this.current.value?.index).subscribe(() => {
      const isOurs = [null, this.#selected, this.stops.peek()[0]?.select].includes(session.selected.peek());
      if (isOurs && cursor.playing.peek()) this.#select(this.current.peek());
    });
  }

  /** Pauses at one of `stops`. */
  async go(position: number): Promise<void> {
    const stop = this.stops.peek()[position];
    if (!stop) return;
    this.#chosen.value = position;
    this.#select(stop);
    await this.#session.cursor.seek(stop.step);
  }

  #select(stop?: Stop): void {
    if (!stop?.select) return;
    this.#selected = stop.select;
    this.#session.select(stop.select);
  }

  async #find(scenario: Scenario, lua: boolean): Promise<void> {
    const search = ++this.#search;
    const guide = (scenario.guide ?? []) as Caption[];
    const show = (steps: (number | null | undefined)[]) => {
      const placed = guide.map((caption, index) => ({ ...caption, index, step: steps[index] ?? -1 }));
      this.stops.value = placed.filter(({ step }) => step >= 0).sort((a, b) => a.step - b.step);
    };
    if (!guide.some(({ when }) => when)) return show(guide.map(({ step }) => step));
    const { runner } = this.#session.worker;
    const isFirst = this.stops.peek().length === 0;
    try {
      await runner.startCaptionSearch(scenario, lua);
      for (let done = false; !done && search === this.#search; ) {
        const found = await runner.searchCaptions(SLICE_MS);
        done = found.done;
        // After an edit the old steps stay until all the new ones are known, so that the count does not flicker.
        if (search === this.#search && (done || isFirst)) show(found.steps);
      }
    } catch {
      // The worker is gone, which its client reports.
    }
  }
}
