import { Bug, FileJson, Film, PanelTop } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Problem } from "../../../wasm/src/types/scenario.ts";
import { downloadScenario } from "../files/downloads.ts";
import { useSession } from "../session/hooks.ts";
import { problemsOf } from "../session/problems.ts";
import { describeUnapplied, revealUnapplied } from "../session/unapplied.ts";
import { type MadeLink, makeLink } from "../sources/links.ts";
import { useStyles } from "../theme/styles.ts";
import { Button } from "../ui/button.tsx";
import { Problems } from "../ui/display.tsx";
import { count, formatNumber } from "../ui/format.ts";
import { Dialog } from "../ui/overlays.tsx";
import { makeBugReport } from "./bug-report.ts";
import { downloadPage } from "./export-page.ts";
import { GifForm } from "./gif-form.tsx";
import { Copyable, copyText, Way } from "./parts.tsx";
import css from "./share.css?inline";
import { ShrinkPart } from "./shrink-part.tsx";

/** The longest message that common chat programs take. */
const CHAT_LIMIT = 2000;

const IS_LOCAL = ["", "localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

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
  const message = `The link, the page and the snippets leave out ${describeUnapplied(unapplied)}.`;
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
  const link = `${location.protocol === "file:" ? "" : location.href.split("#")[0]}#${fragment}`;
  const hasMod = Object.keys(scenario.value?.files ?? {}).length > 0;
  const advice = `At over ${formatNumber(CHAT_LIMIT)} characters a chat may cut it short. Send the page or the file instead.`;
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
        {IS_LOCAL && " Others can open it only with File → Open a link, so send a stranger the page."}{" "}
        <code>aggroscope run</code> takes it as it stands.
      </p>
    </div>
  );
}

function Ways({ link }: { link?: MadeLink }) {
  const session = useSession();
  const [notes, setNotes] = useState<{ page?: string; report?: string }>({});
  const [report, setReport] = useState<string>();
  const [showsGif, setShowsGif] = useState(false);
  const [problems, setProblems] = useState<Problem[]>([]);

  /** `work` gives the words that say how it went. */
  const attempt = async (way: keyof typeof notes, work: (fragment: string) => Promise<string>) => {
    const note = (text?: string) => setNotes((old) => ({ ...old, [way]: text }));
    setProblems([]);
    note("Working…");
    try {
      note(await work((link ?? (await makeLink(session))).fragment));
    } catch (error) {
      note();
      setProblems(problemsOf(error));
    }
  };
  const savePage = async (fragment: string) =>
    `Saved ${await downloadPage(session, session.scenario.peek()?.title, { link: fragment })}.`;
  const copyReport = async (fragment: string) => {
    const text = await makeBugReport(session, fragment, IS_LOCAL ? null : location.href.split("#")[0]);
    setReport(text);
    return (await copyText(text)) ? "Copied. Paste it into an issue." : "It is ready to copy, below.";
  };

  return (
    <div class="stack">
      <div class="ways">
        <Way
          icon={PanelTop}
          label="Download as a page"
          hint={notes.page ?? "One file that anyone can open."}
          onClick={() => attempt("page", savePage)}
        />
        <Way
          icon={Bug}
          label="Copy as a bug report"
          hint={notes.report ?? "The link, what failed and why."}
          onClick={() => attempt("report", copyReport)}
        />
        <Way
          icon={Film}
          label="Save as GIF"
          hint="A few seconds, for an issue or a chat."
          expanded={showsGif}
          onClick={() => setShowsGif(!showsGif)}
        />
        <Way
          icon={FileJson}
          label="Download"
          hint="The scenario, ready to be a test."
          onClick={() => downloadScenario(session)}
        />
      </div>
      <Problems problems={problems} />
      {showsGif && <GifForm />}
      {report && <Copyable label="Bug report" text={report} />}
    </div>
  );
}

export function ShareDialog({ onClose }: { onClose(): void }) {
  useStyles(css);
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
      <Ways link={link} />
      <ShrinkPart />
      {link && location.protocol !== "file:" && <Snippets fragment={link.fragment} />}
    </Dialog>
  );
}
