import { signal } from "@preact/signals";
import type { RecordingDesk } from "../recording/desk.ts";
import type { Session } from "../session/session.ts";

type Screens = typeof import("../recording/screen.tsx");

/** Fetches the page's part for recordings when the first one is opened, or when the server follows one. */
export class Recordings {
  readonly loaded = signal<(Screens & { desk: RecordingDesk }) | null>(null);

  constructor(readonly session: Session) {
    session.openRecording = async (file) => (await this.#desk()).open(file);
    const address = document.querySelector<HTMLMetaElement>('meta[name="aggroscope-follow"]')?.content;
    if (address) void this.#desk().then((desk) => desk.follow(address));
  }

  async #desk(): Promise<RecordingDesk> {
    const screens = await import("../recording/screen.tsx");
    this.loaded.value ??= { ...screens, desk: new screens.RecordingDesk(this.session) };
    return this.loaded.value.desk;
  }
}
