import type { PanelId } from "../panels/registry.ts";
import { RECORDING_PANELS, showFile } from "../recording/opening.ts";
import { RecordedSession } from "../recording/recorded-session.ts";
import type { Notices } from "../session/notices.ts";
import type { Outcome } from "../session/problems.ts";
import type { RecordingView } from "../session/view.ts";

/** An embed's recording, in a viewer of its own. */
export class EmbeddedRecording {
  readonly viewer: RecordedSession;

  constructor(notices: Notices) {
    this.viewer = new RecordedSession(notices);
  }

  open(file: File, view?: RecordingView): Promise<Outcome> {
    return showFile(this.viewer, file, view);
  }

  /** Those of the wanted panels that a recording has. Its check stands in for the findings. */
  panelsAmong(wanted: PanelId[]): PanelId[] {
    const panels = RECORDING_PANELS.filter((id) => wanted.includes(id === "check" ? "findings" : id));
    return panels.length > 0 ? panels : ["world", "timeline"];
  }
}
