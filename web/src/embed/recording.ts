import type { PanelId } from "../panels/registry.ts";
import { LiveSession } from "../recording/live-session.ts";
import { RECORDING_PANELS, showFile } from "../recording/opening.ts";
import { RecordedSession } from "../recording/recorded-session.ts";
import type { Notices } from "../session/notices.ts";
import type { Outcome } from "../session/problems.ts";
import type { RecordingView } from "../session/view.ts";
import type { LiveRecorder } from "./host.ts";
import { LiveBar } from "./live-bar.tsx";

/** An embed's recording, in a viewer of its own. */
export class EmbeddedRecording {
  private constructor(
    readonly viewer: RecordedSession,
    readonly open: () => Promise<Outcome>,
    /** A live one has a bar of its own. */
    readonly Bar?: typeof LiveBar,
  ) {}

  static of(source: File | LiveRecorder, notices: Notices, view?: RecordingView): EmbeddedRecording {
    if (source instanceof File) {
      const viewer = new RecordedSession(notices);
      return new EmbeddedRecording(viewer, () => showFile(viewer, source, view));
    }
    const viewer = new LiveSession(notices, source);
    return new EmbeddedRecording(viewer, () => viewer.start(), LiveBar);
  }

  /** Those of the wanted panels that a recording has. Its check stands in for the findings. */
  panelsAmong(wanted: PanelId[]): PanelId[] {
    const panels = RECORDING_PANELS.filter((id) => wanted.includes(id === "check" ? "findings" : id));
    return panels.length > 0 ? panels : ["world", "timeline"];
  }
}
