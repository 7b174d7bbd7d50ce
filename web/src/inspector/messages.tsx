import { CircleAlert, Hourglass, Info, type LucideIcon, TriangleAlert, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useViewer } from "../session/hooks.ts";
import { Session } from "../session/session.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Problems, type Tone } from "../ui/display.tsx";
import { formatNumber } from "../ui/format.ts";
import { Dialog } from "../ui/overlays.tsx";
import { engineDownload } from "../worker/engine-download.ts";

/** Work that ends sooner than this shows no progress. */
const QUIET_MS = 500;

const LOOKS = {
  info: { icon: Info, tone: "accent" },
  warning: { icon: TriangleAlert, tone: "neutral" },
  error: { icon: CircleAlert, tone: "hostile" },
} as const;

const WORKING = { icon: Hourglass, tone: "accent" } as const;

interface MessageProps {
  icon: LucideIcon;
  tone: Tone;
  text: string;
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

function Message({ icon: Icon, tone, text, actions, children }: MessageProps) {
  return (
    <div class="message floating" data-tone={tone}>
      <div class="message-line">
        <Icon size={16} aria-hidden="true" />
        <p>{text}</p>
        <div class="row">{actions}</div>
      </div>
      {children}
    </div>
  );
}

export const ReloadButton = () => <Button onClick={() => location.reload()}>Reload the page</Button>;

function EngineStatus() {
  const state = engineDownload.state.value;
  if (state === "fetching") return <Message {...WORKING} text="Fetching the engine…" />;
  if (!(state instanceof Error)) return null;
  return (
    <Message {...LOOKS.error} text={state.message}>
      <div class="row">
        <Button variant="primary" onClick={() => engineDownload.start()}>
          Try again
        </Button>
        <ReloadButton />
      </div>
    </Message>
  );
}

/** The session that runs the scenario, even if it is read-only. A recording has none. */
function useRunning(): Session | null {
  const viewer = useViewer();
  return viewer instanceof Session ? viewer : null;
}

/** The button that takes back the change under way, if there is one. */
function useCancelChange() {
  const session = useRunning();
  if (!session || session.busy.value === 0 || !session.cancellable.value) return null;
  return <Button onClick={() => session.cancel()}>Cancel</Button>;
}

function WorkerTrouble() {
  const [viewer, session] = [useViewer(), useRunning()];
  const cancelChange = useCancelChange();
  const trouble = viewer.worker.trouble.value;
  if (!trouble) return null;
  const what = trouble.kind === "hung" ? "is not answering" : `has stopped (${trouble.cause})`;
  return (
    <Message {...LOOKS.error} text={`The simulation ${what}. Your scenario is safe.`}>
      <div class="row">
        {session && (
          <Button variant="primary" onClick={() => session.restart(false)}>
            Go on without Lua
          </Button>
        )}
        <Button onClick={() => viewer.restart()}>Restart</Button>
        {cancelChange}
      </div>
    </Message>
  );
}

/** With a goal the work is a seek, whose end is known and which can stop anywhere. */
function Progress({ goal }: { goal: number | null }) {
  const { cursor } = useViewer();
  const cancelChange = useCancelChange();
  const [long, setLong] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLong(true), QUIET_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!long) return null;
  if (goal === null) return <Message {...WORKING} text="Loading the scenario…" actions={cancelChange} />;
  // After an edit, stopping the replay keeps the edit, and cancelling takes it back.
  const cancel = (
    <>
      <Button onClick={() => cursor.cancel()}>{cancelChange ? "Stop here" : "Cancel"}</Button>
      {cancelChange}
    </>
  );
  return (
    <Message {...WORKING} text={`Running to step ${formatNumber(goal)}`} actions={cancel}>
      <progress aria-label="Steps run" value={cursor.step.value} max={goal} />
    </Message>
  );
}

export function QuestionDialog() {
  const question = useViewer().notices.question.value;
  if (!question) return null;
  return (
    <Dialog key={question} title={question.title} class="question" onClose={() => question.answer(null)}>
      <p>{question.text}</p>
      <div class="row">
        {Object.entries(question.answers).map(([answer, caption], index) => (
          <Button
            key={answer}
            variant={index === 0 ? "primary" : "plain"}
            onClick={() => question.answer(answer)}
          >
            {caption}
          </Button>
        ))}
      </div>
    </Dialog>
  );
}

/** Floats over the panels: trouble with the worker, the progress of long work, and notices. */
export function Messages() {
  const { notices, cursor, worker } = useViewer();
  const session = useRunning();
  const goal = cursor.seeking.value;
  const working = engineDownload.state.value === "ready" && (goal !== null || Boolean(session?.busy.value));
  const luaOn = <Button onClick={() => session?.restart(true)}>Turn it on</Button>;
  return (
    <div class="messages" aria-live="polite">
      <EngineStatus />
      <WorkerTrouble />
      {working && !worker.trouble.value && <Progress key={goal} goal={goal} />}
      {session?.luaEnabled.value === false && (
        <Message {...LOOKS.warning} text="Lua is switched off." actions={luaOn} />
      )}
      {notices.shown.value.map((notice) => {
        const act = () => {
          notices.dismiss(notice);
          notice.action?.run();
        };
        const actions = (
          <>
            {notice.action && <Button onClick={act}>{notice.action.label}</Button>}
            <IconButton icon={X} label="Dismiss" onClick={() => notices.dismiss(notice)} />
          </>
        );
        return (
          <Message key={notice.tone} {...LOOKS[notice.tone]} text={notice.text} actions={actions}>
            <Problems problems={notice.problems ?? []} />
          </Message>
        );
      })}
    </div>
  );
}
