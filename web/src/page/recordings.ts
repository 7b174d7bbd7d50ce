import { signal } from "@preact/signals";
import type { RecordingController } from "../recording/controller.ts";
import { refusal } from "../session/problems.ts";
import type { Session } from "../session/session.ts";
import { EXAMPLES, readExample } from "../sources/examples.ts";
import { withRetries } from "../sources/retry.ts";

type Screens = typeof import("../recording/screen.tsx");

/** Fetches the page's part for recordings when the first one is opened, or when the server follows one. */
export class Recordings {
  readonly loaded = signal<(Screens & { controller: RecordingController }) | null>(null);

  constructor(readonly session: Session) {
    session.openRecording = async (file, view) => {
      // A recording that a link names has no scenario behind it yet to go back to.
      if (!session.scenario.peek()) await session.open(await readExample(EXAMPLES[0]), { draftId: null });
      return (await this.#controller()).open(file, view);
    };
    const address = document.querySelector<HTMLMetaElement>('meta[name="aggroscope-follow"]')?.content;
    if (!address) return;
    this.#controller().then(
      (controller) => controller.follow(address),
      (error) => session.report("The recording could not be followed.", refusal(error)),
    );
  }

  async #controller(): Promise<RecordingController> {
    const screens = await withRetries("The view of recordings", () => import("../recording/screen.tsx"));
    this.loaded.value ??= { ...screens, controller: new screens.RecordingController(this.session) };
    return this.loaded.value.controller;
  }
}
