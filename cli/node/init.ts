import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import { causeOf, listFiles, packagePath } from "./files.ts";

const starters = () => readdirSync(packagePath("lua/mods")).sort();

const help = () => `Write a mod with a test, editor definitions, an npm test script and a CI workflow.
Usage: aggroscope init [DIR] [--starter NAME | --from MOD]

  DIR             where to write (default: here). A file that is already there is kept.
  --from MOD      run a mod of your own, and write a test and stand-ins for what it uses
  --starter NAME  the mod to start from (default: pacifist). The starters are
${starters()
  .map((name) => `                    ${name}`)
  .join("\n")}`;

/** What an editor needs: where each piece goes, and the file or folder of this package that it copies. */
const EDITOR_PIECES = {
  ".aggroscope/definitions": "lua/definitions",
  ".aggroscope/definitions/generated": "build/generated/lua",
  ".aggroscope/scenario.schema.json": "build/generated/scenario.schema.json",
  ".luarc.json": "cli/node/starter/luarc.json",
  ".vscode/settings.json": "cli/node/starter/vscode.json",
};

/** What `npm init` writes for a project with no tests. */
const NO_TEST = /^echo "Error: no test specified"/;

/** A mod with its test, as written into the project. */
interface Tested {
  test: string;
  /** The `--mod` options that run it. */
  mods: string;
  passes: boolean;
}

function write(to: string, content: string | Uint8Array, flag: "w" | "wx"): void {
  try {
    mkdirSync(dirname(to), { recursive: true });
    writeFileSync(to, content, { flag });
  } catch (error) {
    throw new Error(`cannot write ${to}: ${causeOf(error)}`);
  }
}

function writeUnlessThere(to: string, content: string | Uint8Array): void {
  const isThere = existsSync(to);
  if (!isThere) write(to, content, "wx");
  console.log(`${isThere ? "kept " : "wrote"} ${to}`);
}

function copy(source: string, folder: string, piece: string): void {
  for (const [path, from] of listFiles(packagePath(source), piece)) {
    writeUnlessThere(join(folder, path), readFileSync(from));
  }
}

function writeStarter(folder: string, name: string): Tested {
  if (!starters().includes(name)) {
    throw new Error(`there is no starter "${name}". The starters are ${starters().join(", ")}`);
  }
  const test = `tests/${name}.json`;
  for (const entry of readdirSync(packagePath(`lua/mods/${name}`))) {
    copy(`lua/mods/${name}/${entry}`, folder, entry === "test.json" ? test : entry);
  }
  return { test, mods: "--mod .", passes: true };
}

/** A path as one word of a command that both `sh` and Windows' `cmd` read alike. */
function wordFor(path: string): string {
  const word = path.replaceAll("\\", "/");
  if (/["$`%!\p{Cc}]/u.test(word)) throw new Error(`a script cannot name ${path}. Run init in that folder.`);
  return /^[\w./][\w./-]*$/.test(word) ? word : `"./${word}"`;
}

const standInsPath = (mod: string, number: number) =>
  join(mod, `sandbox/stand_ins${number > 1 ? `_${number}` : ""}.lua`);

async function writeFromMod(folder: string, mod: string): Promise<Tested> {
  const { draftFor } = await import("./from-mod/draft.ts");
  // A mod that lies elsewhere is left as it is, and its stand-ins become a second mod.
  const way = relative(resolve(folder), resolve(mod));
  const mods = way === "" ? "--mod ." : `--mod ${wordFor(way)} --mod stand-ins`;
  const tests = join(folder, "tests");
  const ownTests = existsSync(tests) ? listFiles(tests, "").filter(([name]) => name.endsWith(".json")) : [];
  const home = join(folder, way === "" ? "" : "stand-ins");
  const hasStandIns = existsSync(standInsPath(home, 1));
  const draft = await draftFor(
    way !== "" && hasStandIns ? [mod, home] : [mod],
    ownTests.map(([, path]) => readFileSync(path)),
  );

  const test = "tests/runs.json";
  const allows = existsSync(join(folder, test)) ? "The test has to allow" : "The test allows";
  writeUnlessThere(join(folder, test), draft.test);
  writeUnlessThere(standInsPath(home, 1), draft.standIns);
  // Filled stand-ins and new tests lead the mod to further parts, which get a file of their own.
  if (hasStandIns && draft.missing > 0) {
    let number = 2;
    while (existsSync(standInsPath(home, number))) number++;
    writeUnlessThere(standInsPath(home, number), draft.standIns);
  }
  for (const { code, text } of draft.allowed) console.log(`\n${allows} ${code}: ${text}`);
  for (const { code, text } of draft.errors) console.log(`\nThe test fails with ${code}: ${text}`);
  return { test, mods, passes: draft.errors.length === 0 };
}

/** Gives the project a test script, unless it has one. Returns whether `npm test` runs this command. */
function addTestScript(folder: string, command: string): boolean {
  const path = join(folder, "package.json");
  const text = existsSync(path)
    ? readFileSync(path, "utf8").replace(/^\uFEFF/, "")
    : '{\n  "private": true\n}';
  let project: { scripts?: Record<string, string> };
  try {
    project = JSON.parse(text);
  } catch (error) {
    throw new Error(`cannot read ${path}: ${(error as Error).message}`);
  }
  const old = project.scripts?.test;
  if (old !== undefined && !NO_TEST.test(old)) {
    console.log(`kept  the test script in ${path}`);
    return old === command;
  }
  project.scripts = { ...project.scripts, test: command };
  write(path, `${JSON.stringify(project, null, text.match(/^[ \t]+/m)?.[0] ?? 2)}\n`, "w");
  console.log(`wrote the test script in ${path}`);
  return true;
}

export async function init(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { help: { type: "boolean", short: "h" }, from: { type: "string" }, starter: { type: "string" } },
  });
  if (values.help) {
    console.log(help());
    return 0;
  }
  if (positionals.length > 1) throw new Error(`init takes one folder, not ${positionals.length}`);
  const { from, starter } = values;
  if (from !== undefined && starter !== undefined)
    throw new Error("init takes --from or --starter, not both");
  const [folder = "."] = positionals;

  const { test, mods, passes } =
    from === undefined ? writeStarter(folder, starter ?? "pacifist") : await writeFromMod(folder, from);
  const command = `aggroscope run tests ${mods} --strict`;
  for (const [piece, source] of Object.entries(EDITOR_PIECES)) copy(source, folder, piece);
  const workflow = readFileSync(packagePath("cli/node/starter/workflow.yml"), "utf8");
  // The command is quoted for YAML only if a path in it needs that.
  const step = `npx --no -- ${command}`;
  writeUnlessThere(
    join(folder, ".github/workflows/aggroscope.yml"),
    workflow.replace("TEST_COMMAND", () => (step.includes('"') ? JSON.stringify(step) : step)),
  );
  writeUnlessThere(join(folder, ".gitignore"), "node_modules/\n");
  const hasScript = addTestScript(folder, command);

  console.log(`${folder === "." ? "" : `\nIn ${folder}:`}
Test the mod:                 ${hasScript ? "npm test" : `npx ${command}`}
Watch it, replaying on save:  npx aggroscope serve ${test} ${mods}
The workflow runs "npm ci": commit package.json, package-lock.json and what they install aggroscope from.`);
  return passes ? 0 : 1;
}
