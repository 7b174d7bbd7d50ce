import { InputError } from "../../../wasm/src/input-error.ts";
import type { Reply, Request } from "./protocol.ts";
import { Runner, type StepView } from "./runner.ts";

const runner = new Runner((progress) => send({ progress }));

const objects = {
  runner: () => runner,
  engine: () => runner.engine,
  inspect: () => runner.shown.inspect,
  recordings: () => runner.recordings,
  recording: () => runner.shown,
};

function send(reply: Reply, transfer: Transferable[] = []): void {
  self.postMessage(reply, { transfer });
}

self.addEventListener("message", async ({ data: { id, object, method, args } }: MessageEvent<Request>) => {
  try {
    const target = objects[object]();
    const value: unknown = await Reflect.apply(Reflect.get(target, method), target, args);
    send({ id, value }, method === "advance" ? [(value as StepView).frame.buffer] : []);
  } catch (error) {
    if (error instanceof InputError) send({ id, error: error.message, problems: error.problems });
    else send({ id, error: String(error) });
  }
});
