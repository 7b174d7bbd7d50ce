import { type Outcome, refusal } from "../session/problems.ts";
import type { Session } from "../session/session.ts";
import { type RecordingView, readView, type View } from "../session/view.ts";
import { withEngine } from "../worker/client.ts";
import { readExample } from "./examples.ts";
import { fetchScenario } from "./fetch-scenario.ts";
import { OWN_CONTENT, OWN_HTML } from "./own-html.ts";

export interface MadeLink {
  /** The `v1.<data>` that follows the `#`. */
  fragment: string;
  view: View;
}

/** A run that is stuck has no hash, but it is just what a bug report needs. */
async function linkOfStuckRun(session: Session): Promise<MadeLink> {
  const link = { scenario: session.snapshot(), view: session.view() };
  return { fragment: await withEngine(session.worker, (engine) => engine.encodeLink(link)), view: link.view };
}

/** The link that opens the run as the session shows it now. Unapplied text is no part of the run. */
export async function makeLink(session: Session): Promise<MadeLink> {
  const { worker, luaEnabled } = session;
  if (worker.trouble.peek()) return linkOfStuckRun(session);
  const { step, selected, ...made } = await worker.runner.fingerprint(session.selected.peek());
  const link = { scenario: session.snapshot(), view: { ...session.view(), step, selected } };
  // Without its Lua the run is not the one that the link will replay.
  return {
    fragment: await worker.engine.encodeLink(luaEnabled.peek() ? { ...link, made } : link),
    view: link.view,
  };
}

async function openPacked(session: Session, text: string, wanted?: View): Promise<Outcome> {
  if (session.worker.trouble.peek()) await session.restart(false, 0);
  const { scenario, view, made } = await session.worker.engine.decodeLink(text);
  const own = readView(view);
  const outcome = await session.open(scenario, { ...(wanted ?? own), draftId: null });
  if (!outcome.ok || !made) return outcome;
  const now = await session.worker.runner.fingerprint(null);
  if (now.step === own.step && now.hash !== made.hash && session.luaEnabled.peek()) {
    session.notices.show({
      tone: "warning",
      text: `This version (${now.version}) replays the link differently from the one that made it (${made.version}).`,
    });
  }
  return outcome;
}

async function openAddress(session: Session, address: string, view?: View): Promise<Outcome> {
  const abort = new AbortController();
  const cancel = { label: "Cancel", run: () => abort.abort() };
  const notice = { tone: "warning", text: `Fetching ${address}`, action: cancel } as const;
  session.notices.show(notice);
  try {
    const bytes = await fetchScenario(address, abort.signal);
    return await openFetched(session, bytes, address, view);
  } catch (error) {
    throw abort.signal.aborted ? new Error("The download was cancelled.") : error;
  } finally {
    session.notices.dismiss(notice);
  }
}

/** What a link names, if it does not hold its scenario. */
export function readNamed(link: string): { src?: string; example?: string } {
  const [, kind, value] = /^(?:[^#]*#)?(example|src)=(.*)$/s.exec(link.trim()) ?? [];
  // An address that is written out keeps its own escapes.
  return kind ? { [kind]: value.includes("/") ? value : decodeURIComponent(value) } : {};
}

/**
 * Opens `v1.<data>`, `example=<name>` or `src=<url>`, alone or after the `#` of an address. `view` takes the
 * place of the link's own. A link that came in a file cannot lead on to another file.
 */
export async function openLink(
  session: Session,
  text: string,
  view?: View,
  { isFromFile = false } = {},
): Promise<Outcome> {
  try {
    if (text === OWN_CONTENT && OWN_HTML)
      return await openFetched(session, new TextEncoder().encode(OWN_HTML), undefined, view);
    const { src, example } = readNamed(text);
    if (src !== undefined && isFromFile)
      throw new Error("This file only names an address. Use File → Open a link.");
    if (src !== undefined) return await openAddress(session, src, view);
    if (example === undefined) return await openPacked(session, text, view);
    return await session.open(await readExample(example), { ...view, draftId: null });
  } catch (error) {
    return refusal(error);
  }
}

function openRecording(
  session: Session,
  bytes: Uint8Array,
  name: string,
  view?: RecordingView,
): Promise<Outcome> | Outcome {
  const file = new File([bytes as BlobPart], name);
  return (
    session.openRecording?.(file, view) ?? refusal("This is a recording. Open it in the full inspector.")
  );
}

/** Opens an exported page, or a text that holds a link. Gives null for any other file. */
export async function openPageOrLink(
  session: Session,
  bytes: Uint8Array,
  view?: View,
): Promise<Outcome | null> {
  const content = await session.worker.engine.readShared(bytes);
  if (!content?.recording)
    return content?.link ? openLink(session, content.link, view, { isFromFile: true }) : null;
  const { name, part, with: underlay, ...own } = content.view ?? {};
  return openRecording(session, content.recording, typeof name === "string" ? name : "recording.jsonl", {
    ...(view ?? readView(own)),
    part: typeof part === "number" ? part : 0,
    with: underlay
      ? [{ name: "the page's own", bytes: new TextEncoder().encode(JSON.stringify(underlay)) }]
      : [],
  });
}

/** Opens what was fetched: a scenario, a recording, an exported page or a link. */
export async function openFetched(
  session: Session,
  bytes: Uint8Array,
  address?: string,
  view?: View,
): Promise<Outcome> {
  const shared = await openPageOrLink(session, bytes, view);
  if (shared) return shared;
  const outcome = await session.open(bytes, { ...view, fileName: address, draftId: null });
  if (outcome.ok || !(await session.worker.engine.isRecording(bytes))) return outcome;
  return openRecording(
    session,
    bytes,
    address
      ?.replace(/[?#].*/, "")
      .split("/")
      .at(-1) || "recording.jsonl",
    view,
  );
}
