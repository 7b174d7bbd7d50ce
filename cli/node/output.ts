// Standard output. What cannot be written is reported when the program ends, so the command finishes its work.
import { fstatSync, writeFileSync } from "node:fs";
import { causeOf } from "./files.ts";

let failure: unknown;

function remember(error: unknown): void {
  // A reader that has had enough, such as `head`, closes the pipe. That is no failure.
  if ((error as NodeJS.ErrnoException).code !== "EPIPE") failure ??= error;
}

export function print(text: string | Uint8Array): void {
  try {
    // For a file, `process.stdout` ignores a write that took only some of the bytes.
    if (fstatSync(process.stdout.fd).isFile()) writeFileSync(process.stdout.fd, text);
    else process.stdout.write(text);
  } catch (error) {
    remember(error);
  }
}

process.stdout.on("error", remember);
process.stderr.on("error", () => {});

process.on("exit", () => {
  if (failure === undefined) return;
  console.error(`aggroscope: Standard output cannot be written: ${causeOf(failure)}`);
  process.exitCode = 2;
});
