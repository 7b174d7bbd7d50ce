import type { JsonObject, Problem, Scenario } from "../../../wasm/src/types/scenario.ts";
import { type Outcome, refusal } from "../session/problems.ts";
import type { Session } from "../session/session.ts";
import { openPageOrLink } from "../sources/links.ts";
import { areDefinitions, openDefinitions } from "./definitions.ts";
import { levelAmong, openLevel } from "./level.tsx";
import { hasFiles } from "./mod-text.ts";
import { openFolder, openLoose, openZip } from "./open-mod.ts";
import { bytesOf, maybeSource, type Picked } from "./reading.ts";

const SNIFFED_BYTES = 256;
const SNIFFED_LOG_BYTES = 16 << 20;

/** Puts the save in the scenario and loads it at the current step, as one edit. */
async function loadSave(session: Session, file: File): Promise<Outcome> {
  const { value, problems } = await session.worker.engine.readSave(await bytesOf(file), file.name);
  if (value === null) return { ok: false, problems };
  const stem = file.name.replace(/(\.save)?\.json$/i, "");
  session.cursor.cancel();
  const step = session.cursor.step.peek();
  const withSave = (scenario: Scenario) => {
    // A slot that the scenario already fills would change its past, or overwrite this save.
    const used = JSON.stringify([Object.keys(scenario.saves ?? {}), scenario.calls]).toLowerCase();
    let slot = stem;
    for (let copy = 2; used.includes(JSON.stringify(slot).toLowerCase()); copy++) slot = `${stem} ${copy}`;
    const calls = [...(scenario.calls ?? []), { step, call: "Load", args: [slot] }];
    return { ...scenario, saves: { ...scenario.saves, [slot]: value }, calls };
  };
  // A save from another scenario reads well, and is refused only when it is loaded.
  const verify = async (): Promise<Problem[]> => {
    const limit = session.snapshot().calls?.length;
    const { rows } = await session.worker.inspect.results({ offset: 0, limit });
    const error = rows.findLast((row) => row.step === step)?.error;
    return error ? [{ severity: "error", message: `It does not fit this scenario. ${error}` }] : [];
  };
  return session.edit(`loading ${file.name}`, withSave, { verify });
}

export const openSave = (session: Session, file: File): Promise<Outcome> =>
  loadSave(session, file).catch(refusal);

function withRows(own: JsonObject[], added: JsonObject[]): JsonObject[] {
  const replaced = new Set(added.map(({ Id }) => String(Id).toLowerCase()));
  return [...own.filter(({ Id }) => !replaced.has(String(Id).toLowerCase())), ...added];
}

/** A table or the settings, exported from the game, joins the scenario. */
async function openExport(session: Session, file: File): Promise<Outcome> {
  const { value: part, problems } = await session.worker.engine.readExport(await bytesOf(file), file.name);
  if (!part) return { ok: false, problems };
  const outcome = await session.edit(`opening ${file.name}`, (scenario) => {
    const tables: Record<string, JsonObject[] | undefined> = { ...scenario.tables };
    for (const [name, rows] of Object.entries(part.tables ?? {}))
      tables[name] = withRows(tables[name] ?? [], rows);
    return { ...scenario, tables, settings: part.tables ? scenario.settings : part.settings };
  });
  if (!outcome.ok) return outcome;
  session.reveal("data");
  session.notices.show({ tone: "info", text: `Replayed with the data of ${file.name}.` });
  return { ok: true, problems };
}

/** A modder who opens a mod and then its test means the two to go together. */
async function openScenario(session: Session, file: File): Promise<Outcome> {
  const files = session.document.changes.peek() > 0 ? session.scenario.peek()?.files : undefined;
  const mod = session.document.work.peek()?.mod;
  const outcome = await session.open(await bytesOf(file), { fileName: file.name });
  if (outcome.ok && hasFiles(files) && !hasFiles(session.scenario.peek()?.files)) {
    const run = async () =>
      session.report(
        "Could not add the mod.",
        await session.edit("adding the mod", (scenario) => ({ ...scenario, files }), { mod }),
      );
    const text = `${file.name} has no mod of its own.`;
    session.notices.show({ tone: "warning", text, action: { label: "Use the one that was open", run } });
  }
  return outcome;
}

/** A game's log may go on for a long while before its first line of ours, so its name counts too. */
async function isRecording(session: Session, file: File, start: string): Promise<boolean> {
  if (/\.(jsonl|ndjson|log)$/i.test(file.name)) return true;
  if (/\.jsonc?$/i.test(file.name) && !start.includes('"recording"')) return false;
  return session.worker.engine.isRecording(await bytesOf(file.slice(0, SNIFFED_LOG_BYTES)));
}

async function openRecording(session: Session, file: File): Promise<Outcome> {
  return session.openRecording?.(file) ?? refusal("This is a recording. Open it in the full inspector.");
}

/** The probe's files as one, with a line for each in the order of their names. */
function joinPieces(name: string, picked: Picked[]): File {
  const inOrder = [...picked].sort((a, b) => (a.path < b.path ? -1 : 1));
  return new File(
    inOrder.flatMap(({ file }) => [file, "\n"]),
    name,
  );
}

async function openAny(session: Session, name: string, picked: Picked[]): Promise<Outcome> {
  if (picked.length === 0) throw new Error("There are no files in it.");
  if (await areDefinitions(picked)) return openDefinitions(session, picked);
  const level = await levelAmong(session, picked);
  if (level) return openLevel(session, level);
  if (picked.every(({ path }) => /\.cfg$/i.test(path)))
    return openRecording(session, joinPieces(name, picked));
  if (picked.some(({ path }) => path.includes("/"))) return openFolder(session, name, picked);
  if (picked.every(({ path }) => maybeSource(path))) return openLoose(session, name, picked);
  if (picked.length > 1) throw new Error("Open one scenario, save or zip at a time.");

  const { file } = picked[0];
  // Without its zero bytes, the start of a UTF-16 file reads like any other.
  const start = (await file.slice(0, SNIFFED_BYTES).text()).replaceAll("\0", "");
  if (start.startsWith("PK") || /\.zip$/i.test(name)) return openZip(session, file);
  if (start.startsWith("IZUI")) return openFolder(session, name, picked);
  if (await isRecording(session, file, start)) return openRecording(session, file);
  if (start.includes('"saveFormat"') || /\.save\.json$/i.test(name)) return loadSave(session, file);
  if (/^\W*\[\s*\{\s*"Type"/.test(start)) return openExport(session, file);
  return (await openPageOrLink(session, await bytesOf(file))) ?? openScenario(session, file);
}

/** Opens whatever was picked or dropped: a scenario, level, link, save, recording or export, or a mod in any form. */
export async function openFiles(session: Session, picked: Picked[]): Promise<void> {
  const roots = new Set(picked.map(({ path }) => path.split("/")[0]));
  const name = roots.size === 1 ? [...roots][0] : "the selection";
  const { ok, problems } = session.report(
    `Could not open ${name}.`,
    await openAny(session, name, picked).catch(refusal),
  );
  if (ok && problems.length > 0)
    session.notices.show({ tone: "warning", text: `Opened ${name}, with warnings.`, problems });
}

export { writeZip } from "./mod-archive.ts";
export { walk } from "./reading.ts";
