import { Check, Copy, Download } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Problem } from "../../../wasm/src/types/scenario.ts";
import { downloadScenario } from "../files/downloads.ts";
import { useSession } from "../session/hooks.ts";
import { problemsOf } from "../session/problems.ts";
import { describeUnapplied, revealUnapplied } from "../session/unapplied.ts";
import { type MadeLink, makeLink } from "../sources/links.ts";
import { Button } from "../ui/button.tsx";
import { Problems } from "../ui/display.tsx";
import { count, formatNumber } from "../ui/format.ts";
import { Dialog } from "../ui/overlays.tsx";
import { ShrinkPart } from "./shrink-part.tsx";

/** The longest message that common chat programs take. */
const CHAT_LIMIT = 2000;

function Copyable({ label, text, primary }: { label: string; text: string; primary?: boolean }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<string>();
  const copy = async () => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setCopied(text);
    } catch {
      // The page may not use the clipboard; the text stays selected for the user's own Ctrl+C.
    }
  };
  return (
    <div class="copyable">
      <textarea
        ref={field}
        class="mono"
        aria-label={label}
        readOnly
        wrap="off"
        rows={text.split("\n").length}
        value={text}
      />
      <Button variant={primary ? "primary" : "plain"} icon={copied === text ? Check : Copy} onClick={copy}>
        {copied === text ? "Copied" : "Copy"}
        <span class="visually-hidden"> {label}</span>
      </Button>
    </div>
  );
}

function Snippets({ fragment }: { fragment: string }) {
  const beside = (file: string) => new URL(file, location.href).href;
  const script = `<script type="module" src="${beside("element.js")}"></script>`;
  const fallback = `<a href="${beside(".")}">Aggroscope</a> could not be loaded here. Its site must allow this origin (CORS).`;
  const frame = `<iframe src="${beside("embed.html")}#${fragment}" title="Aggroscope" width="100%" height="480"></iframe>`;
  return (
    <div class="stack">
      <h3>Embed it in a page</h3>
      <Copyable
        label="Element"
        text={`${script}\n<aggroscope-inspector link="${fragment}">${fallback}</aggroscope-inspector>`}
      />
      <Copyable label="Frame" text={frame} />
      <p class="muted">
        The frame works in any page. On another origin the element needs this site to send{" "}
        <code>Access-Control-Allow-Origin</code>, and says so if it does not.
      </p>
    </div>
  );
}

/** A link holds the run, and text that has not been applied is no part of that. */
function LeftOut({ onClose }: { onClose(): void }) {
  const session = useSession();
  const unapplied = session.document.unapplied.value;
  if (Object.keys(unapplied).length === 0) return null;
  const message = `The link and the snippets leave out ${describeUnapplied(unapplied)}.`;
  const show = () => {
    onClose();
    revealUnapplied(session);
  };
  return (
    <div class="row">
      <div class="grow">
        <Problems problems={[{ severity: "warning", message }]} />
      </div>
      <Button onClick={show}>Go to the editor</Button>
    </div>
  );
}

function LinkPart({ fragment, view }: MadeLink) {
  const { scenario } = useSession();
  const link = new URL(`#${fragment}`, location.href).href;
  const hasMod = Object.keys(scenario.value?.files ?? {}).length > 0;
  const local = ["", "localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  const advice = `At over ${formatNumber(CHAT_LIMIT)} characters a chat may cut it short. Send the file instead.`;
  return (
    <div class="stack">
      <div class="row">
        <h3 class="grow">Link</h3>
        <span class="muted number">{count(link.length, "character")}</span>
      </div>
      <Copyable label="Link" text={link} primary />
      {link.length > CHAT_LIMIT && <Problems problems={[{ severity: "warning", message: advice }]} />}
      <p class="muted">
        It opens at step {formatNumber(view.step)}
        {view.selected !== null && ` with ${view.selected} selected`}. The link itself holds the whole
        scenario
        {hasMod ? <strong>, with the mod's source</strong> : ", with the source of any mod"}; nothing is
        uploaded.
        {local &&
          " This address works only on your computer, but the part from # on opens in any Aggroscope."}{" "}
        <code>aggroscope run</code> takes it as it stands.
      </p>
    </div>
  );
}

export function ShareDialog({ onClose }: { onClose(): void }) {
  const session = useSession();
  const [link, setLink] = useState<MadeLink>();
  const [problems, setProblems] = useState<Problem[]>([]);

  const { cursor, busy, worker } = session;
  const settled = busy.value === 0 || worker.trouble.value !== null;

  useEffect(() => cursor.cancel(), [cursor]);
  useEffect(() => {
    let live = settled;
    setProblems([]);
    if (live) {
      makeLink(session).then(
        (made) => live && setLink(made),
        (error) => live && setProblems(problemsOf(error)),
      );
    } else setLink(undefined);
    return () => {
      live = false;
    };
  }, [session, settled, worker.trouble.value, session.opened.value, session.document.changes.value]);

  return (
    <Dialog title="Share this moment" class="share" onClose={onClose}>
      <Problems problems={problems} />
      <LeftOut onClose={onClose} />
      {!link && problems.length === 0 && (
        <p class="row" role="status">
          <progress aria-label="Making the link" /> Making the link…
        </p>
      )}
      {link && <LinkPart {...link} />}
      {link && location.protocol !== "file:" && <Snippets fragment={link.fragment} />}
      <div class="row">
        <div class="grow">
          <h3>File</h3>
          <p class="muted">The scenario with all your edits, ready to be a test.</p>
        </div>
        <Button icon={Download} onClick={() => downloadScenario(session)}>
          Download
        </Button>
      </div>
      <ShrinkPart />
    </Dialog>
  );
}
