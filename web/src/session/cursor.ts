import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { LIMITS, STEPS_PER_SECOND } from "../../../wasm/src/constants.ts";
import type { Frame } from "../../../wasm/src/types/frame.ts";
import type { Scenario, Site } from "../../../wasm/src/types/scenario.ts";
import type { Details, DoorState, PlanView, Surroundings } from "../../../wasm/src/types/views.ts";
import type { Ghost } from "../worker/baseline.ts";
import type { Remote } from "../worker/protocol.ts";
import type { Runner } from "../worker/runner.ts";

import { Coloring } from "./coloring.ts";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 16, 60, Infinity];

/** How long the worker runs before it shows where it is and answers other requests. */
const SLICE_MS = { playing: 40, seeking: 100 };
/** Playback that falls further behind than this slows down rather than catching up later. */
const MAX_LAG_SECONDS = 0.25;
const LOOP_REST_SECONDS = 1.5;

/** The one time cursor: where the run stands, where it is headed, and what is seen there. */
export class Cursor {
  readonly frame = signal<Frame | null>(null);
  /** Every name so far, indexed by entity id. */
  readonly names = signal<string[]>([]);
  readonly coloring = computed(() => new Coloring(this.names.value));
  readonly sites = signal<Site[]>([]);
  readonly plan = signal<PlanView | null>(null);
  /** The state of each of the plan's doors at the frame's step. */
  readonly doors = signal<DoorState[]>([]);
  /** The selection's path, sight and reach, if there is a plan. */
  readonly surroundings = signal<Surroundings | null>(null);
  /** The selected entity at the frame's step; null if there is none or it is not alive. */
  readonly details = signal<Details | null>(null);
  /** Where the pinned baseline has its entities at the frame's step. */
  readonly ghosts = signal<Ghost[]>([]);
  readonly step = computed(() => this.frame.value?.step ?? 0);
  /** The run's last step: the scenario's `steps`, which its last call and playing past the end both push out. */
  readonly length = computed(() => {
    const { steps = 0, horizon = 0 } = this.frame.value ?? {};
    return Math.max(this.#scenario.value?.steps ?? 0, steps, horizon);
  });
  /** The length was found by playing, and not written down, so the user may well want to go further. */
  readonly openEnded = signal(false);
  /** The step that a seek or a replay is working towards. */
  readonly seeking = signal<number | null>(null);
  /** Steps that a panel wants marked on the timeline, such as those at which a line of Lua ran. */
  readonly markedSteps = signal<number[]>([]);
  readonly playing = signal(false);
  readonly speed = signal(1);
  readonly looping = signal(false);
  /** Steps at which playback pauses, in order. */
  pauseAt: number[] = [];

  readonly #runner: Remote<Runner>;
  readonly #selected: ReadonlySignal<string | null>;
  readonly #scenario: ReadonlySignal<Scenario | null>;
  #goal: number | null = null;
  #stale = false;
  #pumping: Promise<void> | null = null;
  #held = false;
  #editing = false;
  /** The step that the wall clock asks for, with its fraction. */
  #due = 0;
  #stopAt: number = LIMITS.steps;
  #lastStep: number = LIMITS.steps;
  #growing = false;
  /** The step that playback last started from, and does not pause at again. */
  #playedFrom = 0;
  #rested = 0;
  #animation = 0;

  constructor(
    runner: Remote<Runner>,
    selected: ReadonlySignal<string | null>,
    scenario: ReadonlySignal<Scenario | null>,
  ) {
    this.#scenario = scenario;
    this.#runner = runner;
    this.#selected = selected;
  }

  /** Plays to the scenario's end, or on from there if it has been reached. */
  play(): void {
    if (this.playing.peek()) return;
    this.playing.value = true;
    this.#wind();
    let last = performance.now();
    const tick = () => {
      const now = performance.now();
      this.#animation = requestAnimationFrame(tick);
      if (!this.#held && this.seeking.peek() === null) this.#playFor((now - last) / 1000);
      last = now;
    };
    this.#animation = requestAnimationFrame(tick);
  }

  pause(): void {
    cancelAnimationFrame(this.#animation);
    if (this.playing.peek()) this.#goal = this.seeking.peek();
    this.playing.value = false;
  }

  toggle(): void {
    if (this.playing.peek()) this.pause();
    else this.play();
  }

  /** Pauses and goes to a step. Resolves once the cursor rests, there or where a later seek sent it. */
  seek(step: number): Promise<void> {
    this.pause();
    return this.#head(step);
  }

  stepBy(count: number): Promise<void> {
    return this.seek((this.seeking.peek() ?? this.step.peek()) + count);
  }

  /** Stops a long seek where it has got to. */
  cancel(): void {
    this.pause();
    this.#goal = null;
    this.seeking.value = null;
  }

  /** Drops what was seen and chosen in the run before, for another is about to be shown. */
  forget(): void {
    this.frame.value = this.details.value = null;
    this.looping.value = this.openEnded.value = false;
    this.speed.value = 1;
  }

  /** A recording has nothing beyond its end. At the end of one that is growing, playback waits for more. */
  endAt(step: number, growing: boolean): void {
    this.#lastStep = this.#stopAt = step;
    this.#growing = growing;
  }

  /** Comes back to a run's new, earlier end, as if nothing beyond it had been played. */
  cutAt(end: number): void {
    const frame = this.frame.peek();
    this.cancel();
    this.openEnded.value = false;
    if (frame) this.frame.value = { ...frame, step: Math.min(frame.step, end), steps: end, horizon: end };
  }

  /** Looks again without moving. */
  refresh(): Promise<void> {
    this.#stale = this.frame.peek() !== null;
    return this.#pump();
  }

  /** Runs `work` with the cursor at rest, then replays to `step`: by default, to where it was. */
  async around<T>(work: () => Promise<T>, step?: number): Promise<T> {
    this.#held = true;
    try {
      this.#goal = this.seeking.peek();
      await this.#pump();
      this.#editing = true;
      const result = await work();
      this.#editing = false;
      await this.#head(this.seeking.peek() ?? step ?? this.step.peek());
      return result;
    } finally {
      this.#editing = false;
      this.#held = false;
      void this.#pump();
    }
  }

  async #head(step: number): Promise<void> {
    this.#goal = Math.min(Math.max(Math.round(step) || 0, 0), this.#lastStep);
    this.seeking.value = this.#goal;
    await this.#pump();
    this.#wind();
  }

  #wind(): void {
    const end = this.length.peek();
    this.#due = this.#playedFrom = this.step.peek();
    this.#stopAt = this.#due < end || (this.looping.peek() && end > 0) ? end : this.#lastStep;
    this.#rested = 0;
  }

  #playFor(seconds: number): void {
    const step = this.step.peek();
    const pauseAt = this.pauseAt.find((at) => at > this.#playedFrom && at >= step) ?? Infinity;
    if (step === pauseAt) return void this.pause();
    if (step >= this.#stopAt) {
      if (this.#growing) return;
      this.#rested += seconds;
      if (!this.looping.peek()) this.pause();
      else if (this.#rested > LOOP_REST_SECONDS) void this.#head(0);
      return;
    }
    const rate = STEPS_PER_SECOND * this.speed.peek();
    const furthest = step + 1 + rate * MAX_LAG_SECONDS;
    const wanted = Number.isFinite(rate) ? Math.max(this.#due, step) + rate * seconds : Infinity;
    const due = Math.min(wanted, furthest, this.#stopAt, pauseAt);
    this.#due = Number.isFinite(rate) ? due : step;
    if (Math.floor(due) <= step) return;
    this.#goal = Math.floor(due);
    void this.#pump();
  }

  #pump(): Promise<void> {
    if (this.#hasWork()) this.#pumping ??= this.#work();
    return this.#pumping ?? Promise.resolve();
  }

  #hasWork(): boolean {
    return !this.#editing && (this.#stale || this.#goal !== null);
  }

  async #work(): Promise<void> {
    try {
      while (this.#hasWork()) {
        this.#stale = false;
        const { frame, details, ghosts, labels, plan, indoors } = await this.#runner.advance(
          this.#goal,
          this.seeking.peek() === null ? SLICE_MS.playing : SLICE_MS.seeking,
          this.#selected.peek(),
        );
        if (frame.step === this.#goal) this.#goal = null;
        if (!ghosts) this.#stale = true;
        batch(() => {
          if (labels) [this.names.value, this.sites.value] = [labels.names, labels.sites];
          if (frame.horizon > frame.steps || frame.steps === 0) this.openEnded.value = true;
          if (plan !== undefined) this.plan.value = plan;
          this.doors.value = indoors?.doors ?? [];
          this.surroundings.value = indoors?.surroundings ?? null;
          this.frame.value = frame;
          this.details.value = details;
          this.ghosts.value = ghosts ?? [];
          if (this.#goal === null) this.seeking.value = null;
        });
      }
    } catch {
      // The worker is gone, which its client reports, or there is no scenario to look at.
      this.cancel();
    }
    this.#pumping = null;
  }
}
