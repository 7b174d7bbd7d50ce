#!/usr/bin/env node
// The npm package's command: it has the native program's commands, and also `serve` and `init`.
import { packagePath } from "./files.ts";
import { print } from "./output.ts";
import { runWatched } from "./watchdog.ts";

const OWN_HELP = `
In the npm package only:
  serve                 Open the inspector on loopback, and replay when a file is saved
  init                  Write a starter mod with a test, editor definitions and a CI workflow
`;

async function main(args: string[]): Promise<number> {
  const [command, ...rest] = args;
  // These two bring much that no other command needs, and loading it would slow every start.
  if (command === "serve") return (await import("./serve.ts")).serve(rest);
  if (command === "init") return (await import("./init.ts")).init(rest);
  const needsPage = command === "export" && !rest.some((word) => /^--page(=|$)/.test(word));
  const status = await runWatched(
    needsPage ? [command, "--page", packagePath("build/site/aggroscope.html"), ...rest] : args,
  );
  if (command === "--help" || command === "-h") print(OWN_HELP);
  if (command === undefined) process.stderr.write(OWN_HELP);
  return status;
}

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  console.error(`aggroscope: ${(error as Error).message}`);
  process.exitCode = 2;
}
