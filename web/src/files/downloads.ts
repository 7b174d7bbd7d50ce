import type { Scenario } from "../../../wasm/src/types/scenario.ts";
import { SCENARIO_JSON, type Typed, type Unapplied } from "../session/document.ts";
import { refusal } from "../session/problems.ts";
import type { Session } from "../session/session.ts";
import { joinTyped } from "../session/typed-json.ts";
import { describeUnapplied, unappliedFiles, withUnapplied } from "../session/unapplied.ts";
import { withEngine } from "../worker/client.ts";
import { archiveStore } from "./archive-store.ts";
import { download, fileStem } from "./download.ts";
import { withFileCode } from "./picking.ts";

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

/** What to save while JSON is unapplied: the text as it stands, if that loses nothing or the user says so. */
async function withTypedJson(session: Session, json: Typed, shown: Scenario) {
  const joined = await joinTyped(session, json, shown);
  if (joined.kind === "joined") return { scenario: joined.scenario, hasJson: true };
  if (joined.kind !== "unreadable") return joined.kind;
  const choice = await session.notices.ask({
    title: "Two versions of the scenario",
    text: "The JSON that you typed has errors, so it cannot be joined with what you have changed elsewhere since.",
    answers: { rest: "Download without the typed JSON", "as typed": "Download only the typed JSON" },
  });
  return choice === "rest" ? { scenario: shown, hasJson: false } : (choice ?? "cancelled");
}

/** Takes what the editors show. It works even when the worker has hung or died. */
export async function downloadScenario(session: Session): Promise<void> {
  const running = session.snapshot();
  const unapplied = session.document.unapplied.peek();
  const [json, files] = [unapplied[SCENARIO_JSON], unappliedFiles(unapplied)];
  const shown =
    Object.keys(files).length > 0 ? { ...running, files: withUnapplied(running.files, files) } : running;
  const whole = json ? await withTypedJson(session, json, shown) : { scenario: shown, hasJson: false };
  if (whole === "cancelled") return;
  const typed: Unapplied = json ? { [SCENARIO_JSON]: json } : {};
  if (whole === "as typed") {
    download(`${fileStem(running.title)}.json`, json.text);
    return sayWhatItHolds(session, typed, files);
  }
  const { scenario, hasJson } = whole;
  // Reading puts the calls in order and gives the format, which joining may have changed.
  const text = await withEngine(session.worker, async (engine) =>
    engine.writeScenario((await engine.readScenario(scenario)).value ?? scenario),
  ).catch(() => null);
  download(`${fileStem(scenario.title)}.json`, text ?? JSON.stringify(scenario, null, 2));
  sayWhatItHolds(session, hasJson ? unapplied : files, hasJson ? {} : typed);
}

/** Plays the scenario once more, from its start to its end, and records that. */
export async function downloadRecording(session: Session): Promise<void> {
  const [scenario, failure] = [session.snapshot(), "Could not record the run."];
  try {
    const text = await session.worker.engine.record(scenario, { lua: session.luaEnabled.peek() });
    download(`${fileStem(scenario.title)}.jsonl`, text, "application/x-ndjson");
    session.notices.dismissWhere((notice) => notice.text === failure);
    if (scenario.files)
      session.notices.show({ tone: "warning", text: "The recording holds the mod's source." });
  } catch (error) {
    session.report(failure, refusal(error));
  }
}

export function downloadMod(session: Session): Promise<void> {
  const { title, files } = session.snapshot();
  const { [SCENARIO_JSON]: json, ...typed } = session.document.unapplied.peek();
  const opened = session.document.work.peek()?.mod?.archive;
  return withFileCode(session, async ({ writeZip }) => {
    const archive = opened && (await archiveStore.get(opened.id));
    download(`${fileStem(title)}-mod.zip`, writeZip(withUnapplied(files, typed), archive), "application/zip");
    sayWhatItHolds(session, typed, json ? { [SCENARIO_JSON]: json } : {});
    const missing =
      archive?.leftOut ?? (opened ? [`the files of ${opened.name} that the simulation does not run`] : []);
    if (missing.length === 0) return;
    const problems = missing.map((message) => ({ severity: "warning" as const, message }));
    session.notices.show({
      tone: "warning",
      text: "The browser could not keep all of the mod, so the zip lacks:",
      problems,
    });
  });
}
