import { once } from "node:events";
import { readFileSync } from "node:fs";
import { type FileHandle, open, readdir, readFile, stat } from "node:fs/promises";
import type { ServerResponse } from "node:http";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { causeOf } from "./files.ts";

const POLL_MILLISECONDS = 100;
const PIECE_BYTES = 1 << 20;
/** So many of the bytes that were sent last are read again, to notice a file that was written anew in place. */
const OVERLAP_BYTES = 256;

/** A recording that the server follows. `description` is JSON: its name, and the files to lay under it. */
export interface FollowedFile {
  path: string;
  description: string;
}

/** The recording need not exist yet, since the game may start later. */
export function followedFile(path: string, underlays: string[]): FollowedFile {
  const read = (file: string) => {
    try {
      return { name: basename(file), bytes: readFileSync(file, "base64") };
    } catch (error) {
      throw new Error(`${file}: ${causeOf(error)}`);
    }
  };
  return { path, description: JSON.stringify({ name: basename(path), with: underlays.map(read) }) };
}

async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

/** The next bytes of the file after `sent`, or null if it no longer ends there with `tail`. */
async function readOn(path: string, sent: number, tail: Buffer): Promise<Buffer | null> {
  // It is opened anew each time, so that a game on Windows is free to replace it.
  const file = await open(path);
  try {
    const bytes = await readAt(file, sent - tail.length, tail.length + PIECE_BYTES);
    return bytes.subarray(0, tail.length).equals(tail) ? bytes.subarray(tail.length) : null;
  } finally {
    await file.close();
  }
}

/** The probe's `.cfg` files that are not yet in `sent`, each as a line, in the order of their names. */
async function readNewPieces(folder: string, sent: Set<string>): Promise<string> {
  const names = (await readdir(folder, { recursive: true })).filter(
    (name) => /\.cfg$/i.test(name) && !sent.has(name),
  );
  let lines = "";
  for (const name of names.sort()) {
    // The game may still be writing it.
    if (Math.abs(Date.now() - (await stat(join(folder, name))).mtimeMs) < POLL_MILLISECONDS) break;
    lines += `${await readFile(join(folder, name), "utf8")}\n`;
    sent.add(name);
  }
  return lines;
}

/**
 * Sends a file, or the probe's folder, from its start, and then whatever is added to it. The response ends when the file is cut off or replaced.
 * The page then asks again, and keeps what it has. A file that is missing is waited for.
 */
export async function streamGrowingFile(path: string, page: ServerResponse): Promise<void> {
  const left = new AbortController();
  page.on("close", () => left.abort());
  page.writeHead(200, { "Content-Type": "application/octet-stream" }).flushHeaders();
  let sent = 0;
  let tail: Buffer = Buffer.alloc(0);
  const sentPieces = new Set<string>();
  let identity: bigint | undefined;
  while (!left.signal.aborted) {
    const found = await stat(path, { bigint: true }).catch(() => undefined);
    identity ??= found?.ino;
    if (found && found.ino !== identity) break;
    if (found?.isDirectory()) page.write(await readNewPieces(path, sentPieces).catch(() => ""));
    const more = found?.isFile() ? await readOn(path, sent, tail).catch(() => undefined) : undefined;
    if (more === null) break;
    if (more?.length) {
      sent += more.length;
      tail = Buffer.concat([tail, more.subarray(-OVERLAP_BYTES)]).subarray(-OVERLAP_BYTES);
      if (!page.write(more)) await once(page, "drain", left).catch(() => {});
    } else await sleep(POLL_MILLISECONDS);
  }
  page.end();
}
