import * as fs from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { getSystemErrorMap } from "node:util";

const CHUNK_BYTES = 1 << 16;
const PIECE_BYTES = 1 << 20;

/** A path in the installed package. This file runs from build/npm/cli/node/. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../../../../${path}`, import.meta.url));
}

/** The cause alone, as the native command line words it: "permission denied". */
export function causeOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/** Each file at or below `path`, as its name (starting with `name`, joined by `/`) and its path. */
export function listFiles(path: string, name: string): [name: string, path: string][] {
  if (!fs.statSync(path).isDirectory()) return [[name, path]];
  return fs.readdirSync(path).flatMap((entry) => listFiles(join(path, entry), `${name}/${entry}`));
}

function readChunk(descriptor: number, chunk: Uint8Array): number {
  for (;;) {
    try {
      return fs.readSync(descriptor, chunk);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EOF") return 0; // how Windows ends a pipe
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10); // a non-blocking pipe, empty for now
    }
  }
}

function readStart(descriptor: number, maxBytes: number): Uint8Array {
  const chunks: Uint8Array[] = [];
  for (let left = maxBytes; left > 0; ) {
    const chunk = new Uint8Array(Math.min(left, CHUNK_BYTES));
    const size = readChunk(descriptor, chunk);
    if (size === 0) break;
    chunks.push(size === chunk.length ? chunk : chunk.slice(0, size));
    left -= size;
  }
  return Buffer.concat(chunks);
}

function isStream(path: string): boolean {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  return path.startsWith("/dev/std") || (stats !== undefined && !stats.isFile() && !stats.isDirectory());
}

function followLinks(path: string): string {
  if (fs.existsSync(path) || dirname(path) === path) return fs.realpathSync.native(path);
  return join(followLinks(dirname(path)), basename(path));
}

/** The file operations of the C++ `Platform`, whose header describes them. */
export const files = {
  kindOf(path: string): "missing" | "file" | "folder" {
    if (!fs.existsSync(path)) return "missing";
    return fs.statSync(path).isDirectory() ? "folder" : "file";
  },

  listFolder: (path: string): string[] => fs.readdirSync(path),

  realPath(path: string): string {
    if (isStream(path)) return "";
    const real = followLinks(resolve(path));
    return process.platform === "win32" ? real.toLowerCase() : real;
  },

  readFile(path: string, maxBytes: number): Uint8Array {
    const descriptor = fs.openSync(path, "r");
    try {
      return readStart(descriptor, maxBytes);
    } finally {
      fs.closeSync(descriptor);
    }
  },

  replaceFile(path: string, bytes: Uint8Array): void {
    if (isStream(path)) {
      fs.appendFileSync(path, bytes);
      return;
    }
    const old = fs.statSync(path, { throwIfNoEntry: false });
    const target = old ? fs.realpathSync(path) : path;
    fs.mkdirSync(dirname(target), { recursive: true });
    const draft = `${target}.${process.pid}.tmp`;
    try {
      fs.writeFileSync(draft, bytes, { mode: old?.mode, flush: true });
      fs.renameSync(draft, target);
    } finally {
      fs.rmSync(draft, { force: true });
    }
  },

  appendToFile: (path: string, bytes: Uint8Array): void => fs.appendFileSync(path, bytes),

  readStandardInput: (maxBytes: number): Uint8Array => readStart(0, maxBytes),

  openToStream: (path: string): number => (path === "-" ? 0 : fs.openSync(path, "r")),

  readPieceOrClose(descriptor: number): Uint8Array {
    const piece = readStart(descriptor, PIECE_BYTES);
    if (piece.length === 0 && descriptor !== 0) fs.closeSync(descriptor);
    return piece;
  },
};

export type Files = typeof files;
export type FileResult = { value: unknown } | { error: string };

export function tryFile(name: keyof Files, ...args: never[]): FileResult {
  try {
    return { value: (files[name] as (...args: never[]) => unknown)(...args) };
  } catch (error) {
    return { error: causeOf(error) };
  }
}
