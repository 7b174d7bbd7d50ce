import { computed, signal } from "@preact/signals";
import type { Scenario } from "../../../../wasm/src/types/scenario.ts";
import type { Session } from "../../session/session.ts";
import { sameJson } from "../shared/json.ts";
import type { GoalDraft } from "./goal-form.tsx";
import type { HuntJob } from "./hunt-job.ts";
import { SUGGESTED_AXES } from "./sweep-form.tsx";
import type { SweepJob } from "./sweep-job.ts";

/** Playing past the end lengthens a run, which makes it no other scenario. */
export const isSameWork = (a: Scenario | null, b: Scenario | null): boolean =>
  a === b || sameJson({ ...a, steps: 0 }, { ...b, steps: 0 });

/** A run of a study that has been opened. */
interface Visit {
  scenario: Scenario | null;
  /** The scenario that was studied. */
  studied: Scenario;
  /** What sets the run apart from that, such as "seed 3, DecayPerMinute=30". */
  label: string;
  /** The session's count of openings, which an edit leaves as it is. */
  opened: number;
}

const MAX_VISITS = 50;

/** The forms and results of the Study panel. They outlive the panel, which goes while a recording is on show. */
export class Study {
  readonly mode = signal<"sweep" | "hunt">("sweep");
  readonly axes = signal(SUGGESTED_AXES.slice(0, 1));
  readonly seeds = signal("100");
  readonly goals = signal<GoalDraft[]>([]);
  readonly sweep = signal<SweepJob | null>(null);
  readonly hunt = signal<HuntJob | null>(null);

  readonly #visits = signal<Visit[]>([]);
  /** The run of a study that is on show, unedited. */
  readonly visiting = computed(() =>
    this.#visits.value.find(({ scenario }) => isSameWork(scenario, this.session.scenario.value)),
  );
  /** The run of a study from which the work on show was edited. */
  readonly editedFrom = computed(() =>
    this.visiting.value
      ? undefined
      : this.#visits.value.find(({ opened }) => opened === this.session.opened.value),
  );

  constructor(readonly session: Session) {}

  /** What a new study plays. To look at a run is not to take its seed and values. */
  subject(): Scenario {
    return this.visiting.value?.studied ?? this.session.snapshot();
  }

  /** Shows one run of a study. Undo leads back to the scenario that was studied. */
  async openRun(run: Scenario, studied: Scenario, label: string, step = 0): Promise<void> {
    const { session } = this;
    // A study can give the run again, so it needs no draft until it is edited.
    const outcome = await session.open(run, { step, draftId: null, label: "opening a run of the study" });
    if (!session.report("The run could not be opened.", outcome).ok) return;
    const visit = { scenario: session.scenario.peek(), studied, label, opened: session.opened.peek() };
    if (!isSameWork(visit.scenario, studied))
      this.#visits.value = [visit, ...this.#visits.peek().slice(0, MAX_VISITS)];
    session.reveal("world");
    if (step === 0) session.cursor.play();
  }

  /** Goes back to the work from which runs were opened. */
  async leaveRuns(): Promise<void> {
    const { session } = this;
    for (let left = session.document.history.undo.peek().length; left > 0 && this.visiting.peek(); left--)
      await session.travel("undo");
  }

  dispose(): void {
    this.sweep.peek()?.dispose();
    this.hunt.peek()?.cancel();
    studies.delete(this.session);
  }
}

const studies = new WeakMap<Session, Study>();

export function studyOf(session: Session): Study {
  const study = studies.get(session) ?? new Study(session);
  studies.set(session, study);
  return study;
}
