import { Check, Copy, Download } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Problem } from "../../../wasm/src/types/scenario.ts";
import { downloadScenario } from "../files/downloads.ts";
import { useSession } from "../session/hooks.ts";
import { problemsOf } from "../session/problems.ts";
import { makeLink } from "../sources/links.ts";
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
  const frame = `<iframe src="${beside("embed.html")}#${fragment}" title="Aggroscope" width="100%" height="480"></iframe>`;
  return (
    <div class="stack">
      <h3>Embed it in a page</h3>
      <Copyable
        label="Element"
        text={`${script}\n<aggroscope-inspector link="${fragment}"></aggroscope-inspector>`}
      />
      <Copyable label="Frame" text={frame} />
    </div>
  );
}

function LinkPart({ fragment }: { fragment: string }) {
  const { cursor, selected, scenario } = useSession();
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
        It opens at step {formatNumber(cursor.step.value)}
        {selected.value !== null && ` with ${selected.value} selected`}. The link itself holds the whole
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
  const scenario = session.scenario.value;
  const [fragment, setFragment] = useState<string>();
  const [problems, setProblems] = useState<Problem[]>([]);

  useEffect(() => {
    session.cursor.cancel();
    makeLink(session).then(setFragment, (error) => setProblems(problemsOf(error)));
  }, [session, scenario]);

  return (
    <Dialog title="Share this moment" class="share" onClose={onClose}>
      <Problems problems={problems} />
      {fragment && <LinkPart fragment={fragment} />}
      {fragment && location.protocol !== "file:" && <Snippets fragment={fragment} />}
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
