import { type Outcome, refusal } from "../session/problems.ts";
import type { Session } from "../session/session.ts";
import { readView, type View } from "../session/view.ts";
import { withEngine } from "../worker/client.ts";
import { readExample } from "./examples.ts";
import { fetchScenario } from "./fetch-scenario.ts";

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
    return await session.open(bytes, { ...view, fileName: address, draftId: null });
  } catch (error) {
    throw abort.signal.aborted ? new Error("The download was cancelled.") : error;
  } finally {
    session.notices.dismiss(notice);
  }
}

/**
 * Opens `v1.<data>`, `example=<name>` or `src=<url>`, alone or after the `#` of an address. `view` takes the
 * place of the link's own.
 */
export async function openLink(session: Session, text: string, view?: View): Promise<Outcome> {
  try {
    const [, kind, value] = /^(?:[^#]*#)?(example|src)=(.*)$/s.exec(text) ?? [];
    if (!kind) return await openPacked(session, text, view);
    // An address that is written out keeps its own escapes.
    const plain = value.includes("/") ? value : decodeURIComponent(value);
    if (kind === "src") return await openAddress(session, plain, view);
    return await session.open(await readExample(plain), { ...view, draftId: null });
  } catch (error) {
    return refusal(error);
  }
}
