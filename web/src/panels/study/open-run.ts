import type { Scenario } from "../../../../wasm/src/types/scenario.ts";
import type { Session } from "../../session/session.ts";

/** Shows one run of a study. Undo leads back to the scenario that was studied. */
export async function openRun(session: Session, scenario: Scenario, step = 0): Promise<void> {
  // A study can give the run again, so it needs no draft until it is edited.
  const outcome = await session.open(scenario, { step, draftId: null, label: "opening a run of the study" });
  if (!session.report("The run could not be opened.", outcome).ok) return;
  session.reveal("world");
  if (step === 0) session.cursor.play();
}
