// The C++ `WorkerPool` on Node's worker threads. The thread that uses it is inside C++ and never returns to its event
// loop, so all goes through shared memory and ports that can be read without waiting.
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from "node:worker_threads";

/** The places in the array that all workers share. */
export const SHARED = { nextTask: 0, stopped: 1, endings: 2 };
/** The places in a worker's own array. */
export const STATE = { task: 0, beats: 1 };
export const STARTING = -1;
export const ENDED = -2;

const WAIT_MILLISECONDS = 25;

export interface Assignment {
  module: WebAssembly.Module;
  job: string;
  tasks: number;
  shared: Int32Array;
  state: Int32Array;
  results: MessagePort;
}

export interface Result {
  task: number;
  text: string;
}

const sharedIntegers = (count: number) => new Int32Array(new SharedArrayBuffer(4 * count));

export class WorkerPool {
  readonly #module: WebAssembly.Module;
  readonly #job: string;
  readonly #tasks: number;
  readonly #shared = sharedIntegers(3);
  readonly #workers: { thread: Worker; state: Int32Array; results: MessagePort; abandoned: boolean }[] = [];

  constructor(module: WebAssembly.Module, job: string, tasks: number) {
    this.#module = module;
    this.#job = job;
    this.#tasks = tasks;
  }

  addWorker(): void {
    const { port1, port2 } = new MessageChannel();
    const state = sharedIntegers(2);
    state[STATE.task] = STARTING;
    const workerData: Assignment = {
      module: this.#module,
      job: this.#job,
      tasks: this.#tasks,
      shared: this.#shared,
      state,
      results: port2,
    };
    const thread = new Worker(new URL("./pool-worker.js", import.meta.url), {
      workerData,
      transferList: [port2],
    });
    thread.unref();
    this.#workers.push({ thread, state, results: port1, abandoned: false });
  }

  taskOf(worker: number): number {
    const { state, abandoned } = this.#workers[worker];
    return abandoned ? ENDED : Atomics.load(state, STATE.task);
  }

  beatsOf(worker: number): number {
    return Atomics.load(this.#workers[worker].state, STATE.beats);
  }

  abandon(worker: number): void {
    this.#workers[worker].abandoned = true;
    void this.#workers[worker].thread.terminate();
  }

  collect(): Result[] {
    const endings = Atomics.load(this.#shared, SHARED.endings);
    if (this.#workers.some((_, worker) => this.taskOf(worker) !== ENDED)) {
      Atomics.wait(this.#shared, SHARED.endings, endings, WAIT_MILLISECONDS);
    }
    const all: Result[] = [];
    for (const { results } of this.#workers) {
      for (let next = receiveMessageOnPort(results); next; next = receiveMessageOnPort(results))
        all.push(next.message);
    }
    return all;
  }

  stop(): void {
    Atomics.store(this.#shared, SHARED.stopped, 1);
  }

  dispose(): void {
    for (const { thread, results } of this.#workers) {
      results.close();
      void thread.terminate();
    }
  }
}
