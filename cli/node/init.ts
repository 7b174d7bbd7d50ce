import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { causeOf, listFiles } from "./files.ts";
import { packagePath } from "./paths.ts";

const HELP = `Write a starter mod with a test, editor definitions and a CI workflow.
Usage: aggroscope init [DIR]

  DIR    where to write (default: here). A file that is already there is kept.`;

/** Where each piece goes in the new project, and the file or folder of this package that it copies. */
const PIECES = {
  lua: "lua/mods/pacifist/lua",
  "tests/pacifist.json": "lua/mods/pacifist/test.json",
  ".aggroscope/definitions": "lua/definitions",
  ".aggroscope/definitions/generated": "build/generated/lua",
  ".aggroscope/scenario.schema.json": "build/generated/scenario.schema.json",
  ".luarc.json": "cli/node/starter/luarc.json",
  ".vscode/settings.json": "cli/node/starter/vscode.json",
  ".github/workflows/aggroscope.yml": "cli/node/starter/workflow.yml",
};

const NEXT = `
Test the mod:                 npx aggroscope run tests --mod . --strict
Watch it, replaying on save:  npx aggroscope serve tests/pacifist.json --mod .
The workflow runs "npm ci": commit package.json, package-lock.json and what they install aggroscope from.`;

function writeNew(from: string, to: string): void {
  try {
    mkdirSync(dirname(to), { recursive: true });
    writeFileSync(to, readFileSync(from), { flag: "wx" });
  } catch (error) {
    throw new Error(`cannot write ${to}: ${causeOf(error)}`);
  }
}

export function init(args: string[]): number {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { help: { type: "boolean", short: "h" } },
  });
  if (values.help) {
    console.log(HELP);
    return 0;
  }
  if (positionals.length > 1) throw new Error(`init takes one folder, not ${positionals.length}`);
  const [folder = "."] = positionals;

  for (const [piece, source] of Object.entries(PIECES)) {
    for (const [path, from] of listFiles(packagePath(source), piece)) {
      const to = join(folder, path);
      const isThere = existsSync(to);
      if (!isThere) writeNew(from, to);
      console.log(`${isThere ? "kept " : "wrote"} ${to}`);
    }
  }
  console.log(folder === "." ? NEXT : `\nIn ${folder}:${NEXT}`);
  return 0;
}
