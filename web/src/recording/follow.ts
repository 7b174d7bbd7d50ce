import type { FileVersion, RecordedSession } from "./recorded-session.ts";

const RETRY_MS = 1000;

/** What `aggroscope serve --follow` tells the page about the file. */
interface Followed {
  name: string;
  /** The files of `--with`, as base64. */
  with: { name: string; bytes: string }[];
}

/** How many of the bytes are the same as the blob's from `at` on. */
async function sharedLength(blob: Blob, at: number, bytes: Uint8Array): Promise<number> {
  const known = new Uint8Array(await blob.slice(at, at + bytes.length).arrayBuffer());
  const differs = known.findIndex((byte, index) => byte !== bytes[index]);
  return differs < 0 ? known.length : differs;
}

/**
 * Feeds a session with the file that the server follows. Each response has the file from its start. While it repeats
 * what has been read, nothing changes, so a file that is cut off loses nothing. Where it differs, another version begins.
 */
export class Follower {
  #version?: FileVersion;

  constructor(readonly session: RecordedSession) {}

  async run(address: string): Promise<never> {
    for (;;) {
      try {
        const followed: Followed = await (await fetch(`${address}.json`)).json();
        await this.#read(followed, await fetch(address));
      } catch {
        this.session.connected.value = false;
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  async #read(followed: Followed, { ok, body }: Response): Promise<void> {
    if (!ok || !body) throw new Error("The server has no recording.");
    const { session } = this;
    if (session.connected.peek() === null) {
      const decode = (base64: string) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      session.underlays.value = followed.with.map(({ name, bytes }) => ({ name, bytes: decode(bytes) }));
    }
    session.connected.value = true;
    const reader = body.getReader();
    for (let at = 0, piece = await reader.read(); !piece.done; piece = await reader.read()) {
      await this.#receive(followed.name, at, piece.value);
      at += piece.value.length;
    }
  }

  async #receive(name: string, at: number, piece: Uint8Array<ArrayBuffer>): Promise<void> {
    const { session } = this;
    const old = this.#version;
    const shared = old && at < old.bytes.size ? await sharedLength(old.bytes, at, piece) : 0;
    if (shared === piece.length) return;
    if (old && at + shared === old.bytes.size) {
      const more = piece.subarray(shared);
      old.bytes = new Blob([old.bytes, more]);
      session.report(`${name} could not be read.`, await session.append(old, more));
      return;
    }
    const version = {
      name,
      bytes: new Blob([old?.bytes.slice(0, at) ?? "", piece]),
      followed: true,
      growing: true,
      parts: 0,
    };
    this.#version = version;
    if (old) old.growing = false;
    session.report(`${name} could not be read.`, await session.show({ version, part: 0 }));
    if (!old) return;
    const earlier = session.versions.peek().some((other) => other !== version);
    const begun = `${name} has begun again.`;
    if (version.parts > 0) {
      if (earlier)
        session.notices.show({ tone: "info", text: `${begun} The earlier runs are in the list at the top.` });
    } else if (earlier) this.#awaitHeader(version);
  }

  /** A log that is rotated in the middle of a run never gets a header, and what is on show would just stand still. */
  #awaitHeader(version: FileVersion): void {
    const { notices, versions } = this.session;
    const text = `${version.name} has begun again, and has no header line yet. This is the run from before; a new one will show once the game writes its header.`;
    const notice = { tone: "warning", text } as const;
    notices.show(notice);
    const stop = versions.subscribe((all) => {
      if (!all.includes(version)) return;
      notices.dismiss(notice);
      stop();
    });
  }
}
