import { signal } from "@preact/signals";
import { InputError } from "../../../wasm/src/input-error.ts";
import type { Engine, Inspector } from "../../../wasm/src/types/api.ts";
import type { Recording } from "../../../wasm/src/types/recording.ts";
import type { ModFile } from "../../../wasm/src/types/scenario.ts";
import { engineDownload } from "./engine-download.ts";
// A classic worker made from a blob is the one kind that starts from another origin and from file://.
import SimulationWorker from "./main.ts?worker&inline";
import type { Remote, Reply, Request } from "./protocol.ts";
import type { Recordings } from "./recordings.ts";
import type { Runner } from "./runner.ts";

const PATIENCE_MS = 5000;

export type Trouble = { kind: "hung" } | { kind: "died"; cause: string };

/** The worker went away before it answered. `WorkerClient.trouble` has already told the user. */
export class WorkerLost extends Error {
  constructor() {
    super("The simulation stopped before it answered.");
  }
}

/** The game's definitions, which each new worker is given. */
export const gameDefinitions = signal<ModFile[]>([]);

/** Starts the worker at the first request, calls into it, and notices when it hangs or dies. */
export class WorkerClient {
  readonly trouble = signal<Trouble | null>(null);
  readonly runner = this.#remote<Runner>("runner");
  readonly engine = this.#remote<Omit<Engine, "createSimulation">>("engine");
  readonly inspect = this.#remote<Inspector>("inspect");
  readonly recordings = this.#remote<Recordings>("recordings");
  /** The one on show. */
  readonly recording = this.#remote<Recording>("recording");
  onProgress?: (progress: unknown) => void;

  #started?: Promise<Worker>;
  #pending = new Map<number, { resolve(value: unknown): void; reject(error: Error): void }>();
  #nextId = 0;
  #watchdog?: ReturnType<typeof setTimeout>;
  #disposed = false;

  /** Ends the worker, and all that waits for it with `why`. The next request starts another. */
  reset(why: Error = new WorkerLost()): void {
    this.#started?.then(
      (worker) => worker.terminate(),
      () => {},
    );
    this.#started = undefined;
    for (const { reject } of this.#pending.values()) reject(why);
    this.#pending.clear();
    this.#watch();
    this.trouble.value = null;
  }

  dispose(): void {
    this.#disposed = true;
    this.reset();
  }

  #remote<T>(object: Request["object"]): Remote<T> {
    const method = (name: string) => {
      return async (...args: unknown[]) => {
        if (this.#disposed || this.trouble.peek()?.kind === "died") throw new WorkerLost();
        this.#started ??= this.#start();
        const started = this.#started;
        const worker = await started;
        if (started !== this.#started) throw new WorkerLost();
        return this.#send(worker, { object, method: name, args });
      };
    };
    return new Proxy({}, { get: (_, name) => method(String(name)) }) as Remote<T>;
  }

  async #start(): Promise<Worker> {
    let worker: Worker | undefined;
    try {
      const engine = await engineDownload.module();
      worker = new SimulationWorker();
      worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(data);
      worker.onerror = (event) => {
        event.preventDefault();
        this.#die(event.message || "The browser would not start a worker.");
      };
      await this.#send(worker, { object: "runner", method: "start", args: [engine] });
      const files = gameDefinitions.peek();
      if (files.length > 0)
        await this.#send(worker, { object: "engine", method: "useDefinitions", args: [files] });
      return worker;
    } catch (error) {
      worker?.terminate();
      if (!(error instanceof WorkerLost)) this.#die((error as Error).message);
      throw new WorkerLost();
    }
  }

  #send(worker: Worker, request: Omit<Request, "id">): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const id = this.#nextId++;
      worker.postMessage({ id, ...request });
      this.#pending.set(id, { resolve, reject });
      if (this.#pending.size === 1) this.#watch();
    });
  }

  #receive(reply: Reply): void {
    if ("progress" in reply) {
      this.onProgress?.(reply.progress);
      return;
    }
    const waiting = this.#pending.get(reply.id);
    if (!waiting) return;
    if ("value" in reply) waiting.resolve(reply.value);
    else if (reply.problems) waiting.reject(new InputError(reply.error, reply.problems));
    else {
      this.#die(reply.error);
      return;
    }
    this.#pending.delete(reply.id);
    this.trouble.value = null;
    this.#watch();
  }

  /** A hang is only reported: the worker may be busy with honest work, and an answer clears it. */
  #watch(): void {
    clearTimeout(this.#watchdog);
    if (this.#pending.size === 0) return;
    this.#watchdog = setTimeout(() => {
      this.trouble.value = { kind: "hung" };
    }, PATIENCE_MS);
  }

  #die(cause: string): void {
    this.reset();
    this.trouble.value = { kind: "died", cause };
  }
}

/** Does work that needs no simulation, in a worker of its own if that of the run is stuck or lost. */
export async function withEngine<T>(
  client: WorkerClient,
  work: (engine: WorkerClient["engine"]) => Promise<T>,
): Promise<T> {
  let unsubscribe = () => {};
  const troubled = new Promise<never>((_, reject) => {
    unsubscribe = client.trouble.subscribe((trouble) => trouble && reject(new WorkerLost()));
  });
  const spare = new WorkerClient();
  try {
    return await Promise.race([troubled, work(client.engine)]);
  } catch (error) {
    if (error instanceof InputError) throw error;
    return await work(spare.engine);
  } finally {
    unsubscribe();
    spare.dispose();
  }
}
