import { type Outcome, problemsOf } from "../session/problems.ts";
import type { Session } from "../session/session.ts";
import { readExample } from "./examples.ts";
import { fetchScenario } from "./fetch-scenario.ts";
import { readView, viewOf } from "./view.ts";

/** The `v1.<data>` that opens what the session shows now. */
export async function makeLink(session: Session): Promise<string> {
  const { worker, scenario, luaEnabled } = session;
  const { step, ...made } = await worker.runner.fingerprint();
  const link = { scenario: scenario.peek() ?? {}, view: { ...viewOf(session), step } };
  // Without its Lua the run is not the one that the link will replay.
  return worker.engine.encodeLink(luaEnabled.peek() ? { ...link, made } : link);
}

async function openPacked(session: Session, text: string): Promise<Outcome> {
  if (session.worker.trouble.peek()) await session.restart(false, 0);
  const { scenario, view, made } = await session.worker.engine.decodeLink(text);
  const options = readView(view);
  const outcome = await session.open(scenario, options);
  if (!outcome.ok || !made) return outcome;
  const now = await session.worker.runner.fingerprint();
  if (now.step === options.step && now.hash !== made.hash) {
    session.notices.show({
      tone: "warning",
      text: `This version (${now.version}) replays the link differently from the one that made it (${made.version}).`,
    });
  }
  return outcome;
}

async function openAddress(session: Session, address: string): Promise<Outcome> {
  const abort = new AbortController();
  const cancel = { label: "Cancel", run: () => abort.abort() };
  const notice = { tone: "warning", text: `Fetching ${address}`, action: cancel } as const;
  session.notices.show(notice);
  try {
    return await session.open(await fetchScenario(address, abort.signal), { fileName: address });
  } catch (error) {
    throw abort.signal.aborted ? new Error("The download was cancelled.") : error;
  } finally {
    session.notices.dismiss(notice);
  }
}

/** Opens `v1.<data>`, `example=<name>` or `src=<url>`, alone or after the `#` of an address. */
export async function openLink(session: Session, text: string): Promise<Outcome> {
  try {
    const [, kind, value] = /^(?:[^#]*#)?(example|src)=(.*)$/s.exec(text) ?? [];
    if (!kind) return await openPacked(session, text);
    // An address that is written out keeps its own escapes.
    const plain = value.includes("/") ? value : decodeURIComponent(value);
    return kind === "src" ? await openAddress(session, plain) : await session.open(await readExample(plain));
  } catch (error) {
    return { ok: false, problems: problemsOf(error) };
  }
}
