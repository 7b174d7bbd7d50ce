import type { CallOutcome } from "../../session/session.ts";
import { Button } from "../../ui/button.tsx";
import { Problems } from "../../ui/display.tsx";

/** Why a call failed or what it warned of, and the way to keep a failure on purpose, as a bug report needs. */
export function CallProblems({ outcome, onKeep }: { outcome: CallOutcome; onKeep?(): void }) {
  return (
    <>
      <Problems problems={outcome.problems} />
      {outcome.takenBack && (
        <div class="row">
          <span class="grow muted">It failed, so it has not joined the scenario.</span>
          {onKeep && <Button onClick={onKeep}>Keep it anyway</Button>}
        </div>
      )}
    </>
  );
}
