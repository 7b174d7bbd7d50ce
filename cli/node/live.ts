import { statSync } from "node:fs";
import type { ServerResponse } from "node:http";
import { type Core, loadCore } from "./core.ts";
import { tryFile } from "./files.ts";

type UnderlayOptions = Record<"--with" | "--solid" | "--level" | "--cell" | "--filter", string[]>;

const POLL_MILLISECONDS = 250;

function stampOf(path: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
  } catch {
    return "missing";
  }
}

/**
 * Sends the scenario and the mods to each open page as server-sent events: at once, and after each save.
 * It polls the paths that the last reading touched. Unlike `fs.watch`, that survives an editor that saves by
 * renaming, a folder that goes and comes back, and a network drive.
 */
export class LiveFeed {
  readonly #read: () => string;
  readonly #pages = new Set<ServerResponse>();
  readonly #stamps = new Map<string, string>();
  readonly #definitions: string;
  #message: string;

  /** Fails only if an input is missing. A mistake inside one is shown in the page, where a later save can mend it. */
  static async open(
    scenario: string | undefined,
    mods: string[],
    underlay: UnderlayOptions,
    definitionFolders: string[],
  ): Promise<LiveFeed> {
    for (const path of scenario === undefined ? mods : [scenario, ...mods, ...underlay["--with"]]) {
      if (stampOf(path) === "missing") throw new Error(`${path}: there is no such file or folder`);
    }
    const core = await loadCore();
    const { files, error } = JSON.parse(core.readDefinitions({ tryFile }, definitionFolders, mods));
    if (error !== undefined) throw new Error(error);
    return new LiveFeed(core, scenario ?? "", mods, underlay, JSON.stringify(files));
  }

  private constructor(
    core: Core,
    scenario: string,
    mods: string[],
    underlay: UnderlayOptions,
    definitions: string,
  ) {
    this.#definitions = definitions;
    const noting: typeof tryFile = (name, ...args) => {
      const [path = ""] = args;
      if (!this.#stamps.has(path)) this.#stamps.set(path, stampOf(path));
      return tryFile(name, ...args);
    };
    const printError = (bytes: Uint8Array) => void process.stderr.write(bytes.slice());
    const words = Object.entries(underlay).flatMap(([flag, values]) =>
      values.flatMap((value) => [flag, value]),
    );
    this.#read = () => core.readLive({ tryFile: noting, printError }, scenario, mods, words);
    this.#message = this.#read();
    setInterval(() => this.#poll(), POLL_MILLISECONDS).unref();
  }

  subscribe(page: ServerResponse): void {
    page.writeHead(200, { "Content-Type": "text/event-stream" });
    if (this.#definitions !== "[]") page.write(`event: definitions\ndata: ${this.#definitions}\n\n`);
    this.#poll();
    this.#pages.add(page.on("close", () => this.#pages.delete(page)));
    this.#send(page);
  }

  #poll(): void {
    if ([...this.#stamps].every(([path, stamp]) => stampOf(path) === stamp)) return;
    this.#stamps.clear();
    const message = this.#read();
    if (message === this.#message) return;
    this.#message = message;
    for (const page of this.#pages) this.#send(page);
  }

  #send(page: ServerResponse): void {
    page.write(`data: ${this.#message}\n\n`);
  }
}
