import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import { causeOf, listFiles, packagePath } from "./files.ts";

const starters = () => readdirSync(packagePath("lua/mods")).sort();

const help = () => `Write a mod with a test, editor definitions, an npm test script and a CI workflow.
Usage: aggroscope init [DIR] [--starter NAME | --from MOD] [--defs DIR]

  DIR             where to write (default: here). A file that is already there is kept.
  --from MOD      run a mod of your own, and write a test and stand-ins for what it uses;
                  this is the default in a folder that holds a mod
  --defs DIR      the game's definitions, if the mod's ModKit project does not name them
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
  /** The folders of the mods that it needs, from the project's. */
  mods: string[];
  isNew: boolean;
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

const holdsMod = (folder: string) =>
  ["workspace/lua", "lua/lua_manifest.json", "Content/JsonPatch"].some((part) =>
    existsSync(join(folder, part)),
  );

function writeStarter(folder: string, name: string): Tested {
  if (!starters().includes(name)) {
    throw new Error(`there is no starter "${name}". The starters are ${starters().join(", ")}`);
  }
  const test = `tests/${name}.json`;
  if (holdsMod(folder) && !existsSync(join(folder, test))) {
    throw new Error(`${folder} holds a mod already. Write a test for it with --from, or name a new folder.`);
  }
  for (const entry of readdirSync(packagePath(`lua/mods/${name}`))) {
    copy(`lua/mods/${name}/${entry}`, folder, entry === "test.json" ? test : entry);
  }
  return { test, mods: ["."], isNew: true };
}

/** A path as one word of a command that both `sh` and Windows' `cmd` read alike. */
function wordFor(path: string): string {
  const word = path.replaceAll("\\", "/");
  if (/["$`%!\p{Cc}]/u.test(word)) throw new Error(`a script cannot name ${path}. Run init in that folder.`);
  return /^[\w./][\w./-]*$/.test(word) ? word : `"${isAbsolute(path) ? "" : "./"}${word}"`;
}

const standInsPath = (mod: string, number: number) =>
  join(mod, `sandbox/stand_ins${number > 1 ? `_${number}` : ""}.lua`);

async function writeFromMod(folder: string, mod: string, definitions: string[]): Promise<Tested> {
  const { draftFor, openMods } = await import("./from-mod/draft.ts");
  // A mod that lies elsewhere is left as it is, and its stand-ins become a second mod.
  const way = relative(resolve(folder), resolve(mod));
  const mods = way === "" ? ["."] : [way, "stand-ins"];
  // A path that no script can name is refused before anything is written.
  mods.forEach(wordFor);
  const tests = join(folder, "tests");
  const ownTests = existsSync(tests) ? listFiles(tests, "").filter(([name]) => name.endsWith(".json")) : [];
  const home = join(folder, way === "" ? "" : "stand-ins");
  const hasStandIns = existsSync(standInsPath(home, 1));
  const draft = draftFor(
    ...(await openMods(way !== "" && hasStandIns ? [mod, home] : [mod], definitions)),
    ownTests.map(([, path]) => readFileSync(path)),
  );

  const test = "tests/runs.json";
  const isNew = !existsSync(join(folder, test));
  writeUnlessThere(join(folder, test), draft.test);
  if (isNew)
    writeUnlessThere(
      join(folder, "tests/start_spec.lua"),
      readFileSync(packagePath("cli/node/starter/first_spec.lua")),
    );
  writeUnlessThere(standInsPath(home, 1), draft.standIns);
  // Filled stand-ins and new tests lead the mod to further parts, which get a file of their own.
  if (hasStandIns && draft.missing > 0) {
    let number = 2;
    while (existsSync(standInsPath(home, number))) number++;
    writeUnlessThere(standInsPath(home, number), draft.standIns);
  }
  return { test, mods, isNew };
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

/** Whether `npm ci` in the folder would install Aggroscope. */
function isInstalledIn(folder: string): boolean {
  const lock = join(folder, "package-lock.json");
  return existsSync(lock) && readFileSync(lock, "utf8").includes('"node_modules/aggroscope"');
}

function writeWorkflow(folder: string, command: string): void {
  const workflow = readFileSync(packagePath("cli/node/starter/workflow.yml"), "utf8");
  // The command is quoted for YAML only if a path in it needs that.
  const step = `npx --no -- ${command}`;
  writeUnlessThere(
    join(folder, ".github/workflows/aggroscope.yml"),
    workflow.replace("TEST_COMMAND", () => (step.includes('"') ? JSON.stringify(step) : step)),
  );
}

const optionsFor = (flag: string, paths: string[]) =>
  paths.map((path) => ` ${flag} ${wordFor(path)}`).join("");

export async function init(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      help: { type: "boolean", short: "h" },
      from: { type: "string" },
      starter: { type: "string" },
      defs: { type: "string", multiple: true },
    },
  });
  if (values.help) {
    console.log(help());
    return 0;
  }
  if (positionals.length > 1) throw new Error(`init takes one folder, not ${positionals.length}`);
  const [folder = "."] = positionals;
  const { starter, defs = [] } = values;
  if (values.from !== undefined && starter !== undefined)
    throw new Error("init takes --from or --starter, not both");
  const isOwnMod =
    starter === undefined && holdsMod(folder) && !existsSync(join(folder, "tests/pacifist.json"));
  const from = values.from ?? (isOwnMod ? folder : undefined);
  const definitions = defs.map((path) =>
    isAbsolute(path) ? path : relative(resolve(folder), resolve(path)) || ".",
  );
  const withDefinitions = optionsFor("--defs", definitions);

  const { test, mods, isNew } =
    from === undefined ? writeStarter(folder, starter ?? "pacifist") : await writeFromMod(folder, from, defs);
  const withMods = optionsFor("--mod", mods);
  const command = `aggroscope run tests${withMods} --strict`;
  for (const [piece, source] of Object.entries(EDITOR_PIECES)) copy(source, folder, piece);
  const isInstalled = isInstalledIn(folder);
  // The definitions are on this computer only, so the workflow goes without them.
  if (isInstalled) writeWorkflow(folder, command);
  writeUnlessThere(join(folder, ".gitignore"), "node_modules/\n");
  const hasScript = addTestScript(folder, command + withDefinitions);

  const { tellOutcome } = await import("./from-mod/outcome.ts");
  const words = [...mods.map((mod) => `--mod=${mod}`), ...definitions.map((path) => `--defs=${path}`)];
  const passes =
    from === undefined ||
    tellOutcome(folder, ["run", "tests", "--strict", ...words], isNew ? test : undefined);

  const npx = "npx --no -- ";
  console.log(`${folder === "." ? "" : `\nIn ${folder}:`}
Test the mod:                 ${hasScript ? "npm test" : npx + command + withDefinitions}
Watch it, replaying on save:  ${npx}aggroscope serve ${test}${withMods}
${
  isInstalled
    ? 'The workflow runs "npm ci": commit package.json, package-lock.json and what they install aggroscope from.'
    : `For a CI workflow, install Aggroscope's tarball in that folder with "npm install -D FILE.tgz", and run init again.`
}`);
  return passes ? 0 : 1;
}
