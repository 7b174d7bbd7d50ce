import type { Core, Responder } from "#core";
import type { RequestName } from "#generated/requests.js";
import { InputError } from "./input-error.ts";
import type { RequestFailure } from "./types/scenario.ts";

const encoder = new TextEncoder();
const decoder = new TextDecoder();
const NOTHING = new Uint8Array();

/** `JSON.stringify` would quietly turn these values into null or `{}`, which mean something else. */
function keepMeaning(_key: string, value: unknown): unknown {
  if (typeof value === "bigint") return Number(value);
  if (ArrayBuffer.isView(value)) return Array.from(value as Uint8Array);
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new InputError(`Expected a finite number, found ${value}`);
  }
  if (typeof value === "function" || typeof value === "symbol") {
    throw new InputError(`Expected plain data, found a ${typeof value}`);
  }
  if (value instanceof Map || value instanceof Set || value instanceof Promise) {
    throw new InputError(`Expected plain data, found a ${value.constructor.name}`);
  }
  return value;
}

function stringify(value: unknown): string {
  try {
    return JSON.stringify(value ?? null, keepMeaning);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`Expected plain data: ${error instanceof Error ? error.message : error}`);
  }
}

/** Bytes stay as they are, text becomes UTF-8, and anything else JSON. */
export function toBytes(source: unknown): Uint8Array {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (source instanceof ArrayBuffer) return new Uint8Array(source);
  return encoder.encode(typeof source === "string" ? source : stringify(source));
}

export function joinBytes(contents: Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(contents.reduce((size, content) => size + content.length, 0));
  let offset = 0;
  for (const content of contents) {
    bytes.set(content, offset);
    offset += content.length;
  }
  return bytes;
}

function fill(room: Uint8Array | null, bytes: Uint8Array): void {
  if (!room) throw new InputError(`There is no room for ${bytes.length} bytes of input.`);
  room.set(bytes);
}

/** Sends requests to the module or to one of its sessions: JSON arguments, and perhaps a file's bytes. */
export class Channel {
  readonly #core: Core;
  #responder: Responder | null;

  constructor(core: Core, responder: Responder) {
    this.#core = core;
    this.#responder = responder;
  }

  /** The answer is a view of the module's memory, good until the next request. */
  bytes(request: RequestName, args: object = {}, attachment: Uint8Array = NOTHING): Uint8Array {
    const input = toBytes(args);
    if (!this.#responder) throw new Error("This simulation has been disposed of");
    fill(this.#core.input(input.length), input);
    fill(this.#core.attachment(attachment.length), attachment);
    if (this.#responder.answer(request)) return this.#core.output();
    const { message, problems }: RequestFailure = JSON.parse(decoder.decode(this.#core.output()));
    throw problems.length > 0 ? new InputError(message, problems) : new Error(message);
  }

  text(request: RequestName, args?: object, attachment?: Uint8Array): string {
    return decoder.decode(this.bytes(request, args, attachment));
  }

  json<T>(request: RequestName, args?: object, attachment?: Uint8Array): T {
    return JSON.parse(this.text(request, args, attachment));
  }

  /** Tells whether it was still open. */
  close(): boolean {
    const wasOpen = this.#responder !== null;
    this.#responder = null;
    return wasOpen;
  }
}
