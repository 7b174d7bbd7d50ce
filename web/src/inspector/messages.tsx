import { CircleAlert, Hourglass, Info, type LucideIcon, TriangleAlert, X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useSession } from "../session/hooks.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Problems, type Tone } from "../ui/display.tsx";
import { formatNumber } from "../ui/format.ts";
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

function WorkerTrouble() {
  const session = useSession();
  const trouble = session.worker.trouble.value;
  if (!trouble) return null;
  const what = trouble.kind === "hung" ? "is not answering" : `has stopped (${trouble.cause})`;
  return (
    <Message {...LOOKS.error} text={`The simulation ${what}. Your scenario is safe.`}>
      <div class="row">
        <Button variant="primary" onClick={() => session.restart(false)}>
          Go on without Lua
        </Button>
        <Button onClick={() => session.restart(true)}>Restart</Button>
        {session.busy.value > 0 && <Button onClick={() => session.cancel()}>Cancel</Button>}
      </div>
    </Message>
  );
}

/** With a goal the work is a seek, whose end is known and which can stop anywhere. */
function Progress({ goal }: { goal: number | null }) {
  const session = useSession();
  const { cursor } = session;
  const [long, setLong] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLong(true), QUIET_MS);
    return () => clearTimeout(timer);
  }, []);
  if (!long) return null;
  const cancel = <Button onClick={() => (goal === null ? session.cancel() : cursor.cancel())}>Cancel</Button>;
  if (goal === null) return <Message {...WORKING} text="Loading the scenario…" actions={cancel} />;
  return (
    <Message {...WORKING} text={`Running to step ${formatNumber(goal)}`} actions={cancel}>
      <progress aria-label="Steps run" value={cursor.step.value} max={goal} />
    </Message>
  );
}

/** Floats over the panels: trouble with the worker, the progress of long work, and notices. */
export function Messages() {
  const session = useSession();
  const { notices, cursor, worker } = session;
  const goal = cursor.seeking.value;
  const working = engineDownload.state.value === "ready" && (goal !== null || session.busy.value > 0);
  const luaOn = <Button onClick={() => session.restart(true)}>Turn it on</Button>;
  return (
    <div class="messages" aria-live="polite">
      <EngineStatus />
      <WorkerTrouble />
      {working && !worker.trouble.value && <Progress key={goal} goal={goal} />}
      {!session.luaEnabled.value && (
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
