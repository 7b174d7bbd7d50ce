import { isClutter, LIMITS } from "../../../wasm/src/constants.ts";
import type { ModFile } from "../../../wasm/src/types/scenario.ts";
import { formatMebibytes, formatNumber } from "../ui/format.ts";
import type { ModArchive } from "./mod-archive.ts";

/** A file from the user, with its path inside the folder that it came in, if any. */
export interface Picked {
  path: string;
  file: File;
}

/** Which files are worth reading whole. The core decides which of them belong to the mod. */
export const maybeSource = (path: string): boolean =>
  /(\.lua|(manifest|_patch(\.autosave)?|\/(tests?|spec)\/.*)\.json)$/i.test(path);

/** Counts what one input brings, and refuses it as soon as that is too much. */
export class Budget {
  readonly #what: string;
  #bytes = 0;
  #files = 0;

  constructor(what: string) {
    this.#what = what;
  }

  spend(bytes: number): void {
    this.#bytes += bytes;
    if (this.#bytes > LIMITS.fileBytes)
      throw new Error(`${this.#what} passes the limit of ${formatMebibytes(LIMITS.fileBytes)}.`);
  }

  countFile(): void {
    if (++this.#files <= LIMITS.folderFiles) return;
    throw new Error(
      `${this.#what} passes the limit of ${formatNumber(LIMITS.folderFiles)} files. Give only the mod's folder.`,
    );
  }
}

export async function bytesOf(blob: Blob, budget = new Budget("The file")): Promise<Uint8Array> {
  budget.spend(blob.size);
  return new Uint8Array(await blob.arrayBuffer());
}

const withoutClutter = (picked: Picked[]) =>
  picked.filter(({ path }) => !path.split("/").slice(1).some(isClutter));

/** Reads as much of a folder as fits in `room` bytes, the small files first. */
export async function readWhole(picked: Picked[], room: number): Promise<Omit<ModArchive, "files">> {
  const entries: [string, Uint8Array][] = [];
  const leftOut: string[] = [];
  for (const { path, file } of withoutClutter(picked).sort((a, b) => a.file.size - b.file.size)) {
    room -= file.size;
    if (room < 0) leftOut.push(path);
    else entries.push([path, new Uint8Array(await file.arrayBuffer())]);
  }
  return { entries: Object.fromEntries(entries), leftOut };
}

export function readFolder(picked: Picked[]): Promise<ModFile[]> {
  const budget = new Budget("The mod");
  const read = async ({ path, file }: Picked) => {
    budget.countFile();
    return {
      path,
      content: await bytesOf(maybeSource(path) ? file : file.slice(0, LIMITS.signatureBytes), budget),
    };
  };
  return Promise.all(withoutClutter(picked).map(read));
}

/** Every file in what was dropped, folders walked. */
export async function walk(entries: FileSystemEntry[], budget = new Budget("The folder")): Promise<Picked[]> {
  const picked: Picked[] = [];
  for (const entry of entries) {
    if (entry.isFile) {
      budget.countFile();
      const file = await new Promise<File>((resolve, reject) =>
        (entry as FileSystemFileEntry).file(resolve, reject),
      );
      picked.push({ path: entry.fullPath.slice(1), file });
      continue;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const nextBatch = () =>
      new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    for (let batch = await nextBatch(); batch.length > 0; batch = await nextBatch()) {
      picked.push(
        ...(await walk(
          batch.filter(({ name }) => !isClutter(name)),
          budget,
        )),
      );
    }
  }
  return picked;
}
