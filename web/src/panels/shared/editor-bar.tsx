import { Check } from "lucide-preact";
import type { Problem } from "../../../../wasm/src/types/scenario.ts";
import { useSession } from "../../session/hooks.ts";
import { Button } from "../../ui/button.tsx";
import { Problems } from "../../ui/display.tsx";

const MAX_LISTED = 30;

interface EditorBarProps {
  dirty: boolean;
  /** If the scenario has changed under the text, what applying would do about that. */
  stale?: string;
  problems: Problem[];
  onGoTo(problem: Problem): void;
  onApply(): void;
  onDiscard(): void;
}

function statusOf({ dirty, stale }: EditorBarProps): string {
  if (stale) return stale;
  return dirty ? "Not applied yet" : "Applying replays to the same step";
}

/** What stands under an editor: its problems, which lead to their lines, and the way to apply. */
export function EditorBar(props: EditorBarProps) {
  const editable = useSession().editable.value;
  const { dirty, problems } = props;
  return (
    <>
      {problems.length > 0 && (
        <div class="editor-problems">
          {problems.slice(0, MAX_LISTED).map((problem, index) => (
            <button key={index} type="button" onClick={() => props.onGoTo(problem)}>
              <Problems problems={[problem]} />
            </button>
          ))}
          {problems.length > MAX_LISTED && <p class="muted">and {problems.length - MAX_LISTED} more</p>}
        </div>
      )}
      {editable && (
        <div class="editor-bar" data-tone={dirty ? "neutral" : "plain"}>
          <span class="grow" role="status">
            {statusOf(props)}
          </span>
          {dirty && (
            <Button variant="ghost" onClick={props.onDiscard}>
              Discard
            </Button>
          )}
          <Button variant="primary" icon={Check} title="Ctrl+Enter" disabled={!dirty} onClick={props.onApply}>
            Apply
          </Button>
        </div>
      )}
    </>
  );
}
