import type { PanelId } from "../panels/registry.ts";
import type { Outcome } from "../session/problems.ts";
import type { RecordingView } from "../session/view.ts";
import type { RecordedSession } from "./recorded-session.ts";

export const RECORDING_PANELS: PanelId[] = [
  "world",
  "graph",
  "details",
  "check",
  "events",
  "plot",
  "timeline",
];

/** Shows a file that is whole. One that cannot be read leaves the session as it is. */
export async function showFile(
  session: RecordedSession,
  file: File,
  view: RecordingView = {},
): Promise<Outcome> {
  const before = session.underlays.peek();
  session.underlays.value = view.with ?? before;
  const version = { name: file.name, bytes: file, followed: false, growing: false, parts: 0 };
  const outcome = await session.show({ version, part: view.part ?? 0 }, view.step);
  if (outcome.ok) {
    session.camera.value = view.camera ?? null;
    session.select(view.selected ?? null);
  } else session.underlays.value = before;
  return outcome;
}
