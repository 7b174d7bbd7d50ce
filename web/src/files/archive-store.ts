import type { ModArchive } from "./mod-archive.ts";

const STORE = "archives";
/** An archive that no draft names may still be one undo away in some tab, so it stays this many milliseconds. */
const GRACE_MS = 24 * 3600 * 1000;

function settled<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function inStorage<T>(work: (store: IDBObjectStore) => IDBRequest<T>): Promise<T | undefined> {
  try {
    const opening = indexedDB.open("aggroscope");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const database = await settled(opening);
    return await settled(work(database.transaction(STORE, "readwrite").objectStore(STORE))).finally(() =>
      database.close(),
    );
  } catch {
    // The storage is full or forbidden. A download that then lacks the archive says so.
    return undefined;
  }
}

/** The mods that were opened, whole. They are too large for a draft, which holds only an archive's id. */
class ArchiveStore {
  /** Set by a page that keeps drafts, to give the ids that they name. An embed stores nothing. */
  idsInDrafts?: () => (string | undefined)[];
  readonly #held = new Map<string, ModArchive>();

  async add(archive: ModArchive): Promise<string> {
    const id = `${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))}`;
    this.#held.set(id, archive);
    if (!this.idsInDrafts) return id;
    await this.prune();
    await inStorage((store) => store.put(archive, id));
    return id;
  }

  async get(id: string): Promise<ModArchive | undefined> {
    return this.#held.get(id) ?? (await inStorage((store) => store.get(id)));
  }

  /** Deletes the old archives that no draft names, and that of a draft which has just been deleted. */
  async prune(released?: string): Promise<void> {
    const named = this.idsInDrafts?.() ?? [];
    for (const id of (await inStorage((store) => store.getAllKeys()))?.map(String) ?? []) {
      const isFree = id === released || Number.parseInt(id, 10) < Date.now() - GRACE_MS;
      if (isFree && !named.includes(id)) await inStorage((store) => store.delete(id));
    }
  }
}

export const archiveStore = new ArchiveStore();
