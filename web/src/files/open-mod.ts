import { LIMITS } from "../../../wasm/src/constants.ts";
import type { Files, ModFile } from "../../../wasm/src/types/scenario.ts";
import { DECLINED, type Outcome } from "../session/problems.ts";
import type { Session } from "../session/session.ts";
import { withUnapplied } from "../session/unapplied.ts";
import { count } from "../ui/format.ts";
import { archiveStore } from "./archive-store.ts";
import { takeFiles } from "./arrivals.ts";
import { type ModArchive, placeFor, unpack } from "./mod-archive.ts";
import { fileNameOf, namesakesOf } from "./mod-edits.ts";
import { bytesOf, type Picked, readFolder, readWhole } from "./reading.ts";

function sayOpened(session: Session, text: string): void {
  session.reveal("lua");
  session.notices.show({ tone: "info", text });
}

/** A whole mod takes the place of the scenario's. */
async function openMod(
  session: Session,
  name: string,
  contents: ModFile[],
  whole: () => Promise<Omit<ModArchive, "files">>,
): Promise<Outcome> {
  const { value: files, problems } = await session.worker.engine.readMod(contents);
  if (!files) return { ok: false, problems };
  const rest = await whole().catch(() => ({ entries: {}, leftOut: [`the other files of ${name}`] }));
  const archive = { id: await archiveStore.add({ ...rest, files }), name };
  const outcome = await takeFiles(
    session,
    { files, replaces: () => true },
    { label: `opening ${name}`, name, archive },
  );
  if (!outcome.ok) return outcome;
  sayOpened(session, `Replayed with ${count(Object.keys(files).length, "file")} from ${name}.`);
  return { ok: true, problems };
}

export const openFolder = async (session: Session, name: string, picked: Picked[]): Promise<Outcome> =>
  openMod(session, name, await readFolder(picked), () => readWhole(picked, LIMITS.fileBytes));

export async function openZip(session: Session, file: File): Promise<Outcome> {
  const content = await bytesOf(file);
  return openMod(session, file.name, [{ path: file.name, content }], async () =>
    unpack(content, LIMITS.fileBytes),
  );
}

function placeLoose({ path, file }: Picked): Picked {
  if (/_spec\.lua$/i.test(path)) return { path: `tests/${path}`, file };
  if (/\.lua$/i.test(path)) return { path: `lua/B2/${path}`, file };
  return { path: /manifest\.json$/i.test(path) ? `lua/${path}` : path, file };
}

/** A loose file is a new version of its namesake, in whatever folder that is. Null if the user will not say which. */
async function pathFor(session: Session, usual: string): Promise<string | null> {
  const own = withUnapplied(session.scenario.peek()?.files, session.document.unapplied.peek());
  const namesakes = namesakesOf(fileNameOf(usual), Object.keys(own));
  if (namesakes.length < 2) return namesakes[0] ?? usual;
  return session.notices.ask({
    title: `Which ${fileNameOf(usual)} is it?`,
    text: "The mod has several files of that name. Pick the one to replace.",
    answers: Object.fromEntries(namesakes.map((path) => [path, path])),
  });
}

/** The archive of the open mod, with more files that no scenario holds, such as `mod_manifest.json`. */
async function archiveWith(session: Session, name: string, others: Picked[]) {
  if (others.length === 0) return undefined;
  const open = session.document.work.peek()?.mod?.archive;
  const old = (open && (await archiveStore.get(open.id))) ?? { entries: {}, leftOut: [], files: {} };
  const placed = others.map(({ path, file }) => ({ path: placeFor(path, old), file }));
  const { entries } = await readWhole(placed, LIMITS.fileBytes);
  return {
    id: await archiveStore.add({ ...old, entries: { ...old.entries, ...entries } }),
    name: open?.name ?? name,
  };
}

/** Loose files join the scenario's mod. */
export async function openLoose(session: Session, name: string, picked: Picked[]): Promise<Outcome> {
  const { value: read, problems } = await session.worker.engine.readMod(
    await readFolder(picked.map(placeLoose)),
  );
  if (!read) return { ok: false, problems };
  const files: Files = {};
  for (const [usual, file] of Object.entries(read)) {
    const path = await pathFor(session, usual);
    if (path === null) return DECLINED;
    files[path] = file;
  }
  const others = picked.filter(({ path }) => namesakesOf(path, Object.keys(read)).length === 0);
  const archive = await archiveWith(session, name, others);
  const arrival = { files, replaces: (path: string) => Object.hasOwn(files, path) };
  const outcome = await takeFiles(session, arrival, { label: `opening ${name}`, name, archive });
  if (!outcome.ok) return outcome;
  sayOpened(session, `Replayed with ${new Intl.ListFormat("en").format(Object.keys(files))}.`);
  return { ok: true, problems: [] };
}
