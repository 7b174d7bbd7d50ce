import { Eye, History } from "lucide-preact";
import { useMemo } from "preact/hooks";
import type { Scenario } from "../../../../wasm/src/types/scenario.ts";
import { useSession } from "../../session/hooks.ts";
import { Button } from "../../ui/button.tsx";
import { isSameWork, studyOf } from "./state.ts";

export const titleOf = ({ title }: Scenario): string => (title ? `“${title}”` : "an untitled scenario");

/** Says that the scenario on show came from a study, so that nobody takes its values along unawares. */
export function VisitNote() {
  const study = studyOf(useSession());
  const [visit, origin] = [study.visiting.value, study.editedFrom.value];
  if (!visit && !origin) return null;
  return (
    <p class="row study-note">
      <Eye size={15} aria-hidden="true" />
      <span class="grow">
        {visit
          ? `On show is a run of the study: ${visit.label}. A new study starts from the scenario as it was.`
          : `You have edited a run of the study (${origin?.label}). A new study starts from this edited run.`}
      </span>
      {visit && <Button onClick={() => study.leaveRuns()}>Back to the scenario</Button>}
    </p>
  );
}

/** Whether results that were got from `studied` are those of the work on show. */
export function useIsCurrent(studied: Scenario | null): boolean {
  const session = useSession();
  const subject = studyOf(session).visiting.value?.studied ?? session.scenario.value;
  return useMemo(() => isSameWork(subject, studied), [subject, studied]);
}

/** Says so if the results are of something other than the work on show. */
export function StaleNote({ studied, onClear }: { studied: Scenario; onClear(): void }) {
  const { scenario } = useSession();
  if (useIsCurrent(studied)) return null;
  const isNamesake = studied.title === scenario.value?.title;
  return (
    <p class="row study-note" data-stale>
      <History size={15} aria-hidden="true" />
      <span class="grow">
        These results are of {isNamesake ? `another version of ${titleOf(studied)}` : titleOf(studied)}, not
        of the scenario on show.
      </span>
      <Button onClick={onClear}>Clear them</Button>
    </p>
  );
}
