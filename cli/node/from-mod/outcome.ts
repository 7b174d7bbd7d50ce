// Runs the test command that `init` has set up, so that what it says of the tests is what they do.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { allowanceFor, isAllowable, type Warning } from "./draft.ts";

interface Report {
  file: string;
  ok: boolean;
  error?: string;
  warnings?: (Warning & { allowed: boolean; fails: boolean })[];
}

/** Says what fails, and what the test `fresh`, which is new, allows. Returns whether all pass. */
export function tellOutcome(folder: string, words: string[], fresh: string | undefined): boolean {
  const main = fileURLToPath(new URL("../main.js", import.meta.url));
  const { status, stdout, stderr } = spawnSync(process.execPath, [main, ...words, "--json"], {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  process.stderr.write(stderr);
  const told = new Set<string>();
  for (const line of stdout.split("\n").filter(Boolean)) {
    const { file, ok, error, warnings = [] }: Report = JSON.parse(line);
    for (const warning of warnings) {
      const { code, text, allowed, fails } = warning;
      if (allowed && file === fresh) console.log(`\n${file} allows ${code}: ${text}`);
      if (!fails || told.has(text)) continue;
      told.add(text);
      console.log(`\n${file} fails with ${code}: ${text}`);
      if (isAllowable(warning))
        console.log(`Add ${JSON.stringify(allowanceFor(warning))} to its allowWarnings.`);
    }
    if (!ok && !warnings.some(({ fails }) => fails))
      console.log(`\n${file} fails. ${error ?? "Run it to see why."}`);
  }
  return status === 0;
}
