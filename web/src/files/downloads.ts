import { SCENARIO_JSON, type Unapplied } from "../session/document.ts";
import { refusal } from "../session/problems.ts";
import type { Session } from "../session/session.ts";
import { describeUnapplied, unappliedFiles, withUnapplied } from "../session/unapplied.ts";
import { download, fileStem } from "./download.ts";
import { withFileCode } from "./picking.ts";

/** A worker that takes longer than this to lay the scenario out is stuck or busy, and is not waited for. */
const LAYOUT_PATIENCE_MS = 1000;

/** Tells the user what became of their unapplied text in a download. */
function sayWhatItHolds(session: Session, taken: Unapplied, leftOut: Unapplied): void {
  const [takes, omits] = [taken, leftOut].map((texts) => Object.keys(texts).length > 0);
  const parts = [
    ...(takes ? [`includes ${describeUnapplied(taken)}`] : []),
    ...(omits ? [`leaves out ${describeUnapplied(leftOut)}`] : []),
  ];
  if (parts.length === 0) return;
  session.notices.show({ tone: omits ? "warning" : "info", text: `The download ${parts.join(", but ")}.` });
}

/** Takes what the editors show. It works even when the worker has hung or died. */
export async function downloadScenario(session: Session): Promise<void> {
  const running = session.snapshot();
  const name = `${fileStem(running.title)}.json`;
  const unapplied = session.document.unapplied.peek();
  const [json, files] = [unapplied[SCENARIO_JSON], unappliedFiles(unapplied)];
  if (json) {
    download(name, json.text);
    return sayWhatItHolds(session, { [SCENARIO_JSON]: json }, files);
  }
  const scenario =
    Object.keys(files).length > 0 ? { ...running, files: withUnapplied(running.files, files) } : running;
  const text = await Promise.race([
    session.worker.engine.writeScenario(scenario).catch(() => null),
    new Promise<null>((resolve) => setTimeout(resolve, LAYOUT_PATIENCE_MS, null)),
  ]);
  download(name, text ?? JSON.stringify(scenario, null, 2));
  sayWhatItHolds(session, files, {});
}

/** Plays the scenario once more, from its start to its end, and records that. */
export async function downloadRecording(session: Session): Promise<void> {
  const scenario = session.snapshot();
  try {
    const text = await session.worker.engine.record(scenario, { lua: session.luaEnabled.peek() });
    download(`${fileStem(scenario.title)}.jsonl`, text, "application/x-ndjson");
  } catch (error) {
    session.report("Could not record the run.", refusal(error));
  }
}

export function downloadMod(session: Session): Promise<void> {
  const { title, files } = session.snapshot();
  const { [SCENARIO_JSON]: json, ...typed } = session.document.unapplied.peek();
  return withFileCode(session, ({ writeZip }) => {
    download(`${fileStem(title)}-mod.zip`, writeZip(withUnapplied(files, typed)), "application/zip");
    sayWhatItHolds(session, typed, json ? { [SCENARIO_JSON]: json } : {});
  });
}
