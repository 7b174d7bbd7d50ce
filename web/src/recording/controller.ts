import { signal } from "@preact/signals";
import { NEW_SCENARIO_STEPS } from "../session/document.ts";
import { type Outcome, refusal } from "../session/problems.ts";
import type { Session } from "../session/session.ts";
import type { RecordingView } from "../session/view.ts";
import { Follower } from "./follow.ts";
import { showFile } from "./opening.ts";
import { RecordedSession } from "./recorded-session.ts";

/** Where the open scenario was taken from. */
export interface Takeover {
  title: string;
  step: number;
}

/** Switches the page between the recording and the user's scenario, and takes over from the one into the other. */
export class RecordingController {
  readonly recorded: RecordedSession;
  readonly onShow = signal(false);
  readonly takeover = signal<Takeover | null>(null);

  constructor(readonly simulated: Session) {
    this.recorded = new RecordedSession(simulated.notices, (settings) => this.simulateFromHere(settings));
    // Opening other work brings it forward. The page's first example does not count, since nobody asked for it.
    let opened = Math.max(simulated.opened.peek(), 1);
    simulated.opened.subscribe((count) => {
      if (count <= opened) return;
      opened = count;
      this.leave();
      this.dropGhosts();
    });
  }

  async open(file: File, view?: RecordingView): Promise<Outcome> {
    const reading = { tone: "info", text: `Reading ${file.name}…` } as const;
    this.simulated.notices.show(reading);
    const outcome = await showFile(this.recorded, file, view);
    this.simulated.notices.dismiss(reading);
    if (!outcome.ok) return outcome;
    // What was said of an earlier file no longer holds, and would cover the check.
    this.simulated.notices.clear();
    this.enter();
    return outcome;
  }

  follow(address: string): void {
    this.enter();
    void new Follower(this.recorded).run(address);
  }

  enter(): void {
    this.simulated.cursor.pause();
    this.onShow.value = true;
  }

  leave(): void {
    this.recorded.cursor.pause();
    this.onShow.value = false;
  }

  /** Opens a scenario that starts from the step on show, with the recording as its ghosts. `settings` replace its own. */
  async simulateFromHere(settings: Record<string, number> = {}): Promise<Outcome> {
    const { recorded, simulated } = this;
    const choice = recorded.chosen.peek();
    if (!choice) return refusal("No recording is open.");
    const isAtEnd = recorded.isLive.peek() || recorded.cursor.step.peek() >= recorded.cursor.length.peek();
    recorded.cursor.pause();
    const { step, selected, camera } = recorded.view();
    const [bytes, options, title] = [choice.version.bytes, recorded.options(choice), recorded.title.peek()];
    try {
      const scenario = await recorded.worker.recording.toScenario(step);
      // At the end of a recording there is no rest to play, so the run gets the length of a new scenario.
      const steps = Math.max(scenario.steps ?? 0, isAtEnd ? NEW_SCENARIO_STEPS : 0);
      const outcome = await simulated.open(
        { ...scenario, steps, settings: { ...scenario.settings, ...settings } },
        {
          // The recording can give it again, so it needs no draft until it is edited.
          draftId: null,
          label: "simulating from the recording",
          selected,
          camera,
        },
      );
      if (!outcome.ok) return outcome;
      this.takeover.value = { title, step };
      await simulated.showGhostsOf({ bytes, options, step });
      return outcome;
    } catch (error) {
      return refusal(error);
    }
  }

  dropGhosts(): void {
    if (!this.takeover.peek()) return;
    this.takeover.value = null;
    void this.simulated.showGhostsOf(null);
  }
}
