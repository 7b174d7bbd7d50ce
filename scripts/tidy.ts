// Runs clang-tidy on the C++ files that are its arguments.
//
// Nearly all of clang-tidy's time goes to the library headers, so many files are checked together as one
// translation unit. Two of them may therefore not share a private name.
import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";

const WORK = "build/tidy";
const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

/** The first of these that a file's path begins with is its unit. */
const UNITS = [
  "wasm|cli/node",
  "core",
  "lua|cli",
  "capi|samples|tests/(embedding|package)",
  "tests/(analysis|study|recording|scenario)",
  "tests/(sim|replay|inspect|formats|crowd_engine|lua|cli)",
  "tests",
];
const unitOf = (file: string) => UNITS.find((unit) => new RegExp(`^(${unit})/`).test(file)) ?? file;

const output = (command: string, ...words: string[]) => execFileSync(command, words, { encoding: "utf8" });

function run(command: string, words: string[]): Promise<{ ok: boolean; out: string; err: string }> {
  return new Promise((done) => {
    execFile(command, words, { maxBuffer: 1 << 30 }, (error, out, err) => done({ ok: !error, out, err }));
  });
}

/** Every include path, macro and warning that some target of the dev preset is compiled with. */
function compilerFlags(): string[] {
  const commands: { command: string }[] = JSON.parse(readFileSync("build/dev/compile_commands.json", "utf8"));
  const flag = /(?<= )(?:-isystem |-I|-D|-W)(?:"[^"]*"|\\.|\S)+/g;
  const flags = new Set(commands.flatMap(({ command }) => command.match(flag) ?? []));
  const unquoted = [...flags].map((text) =>
    text.replace(/^-isystem /, "-isystem").replace(/\\(.)|"/g, (_, escaped) => escaped ?? ""),
  );
  // Templates that nothing uses are most of the library headers, and this leaves their bodies unparsed.
  return [
    "-std=c++20",
    "-fdelayed-template-parsing",
    "-Wno-unknown-warning-option",
    "-Wno-shadow",
    ...unquoted,
    "-Wno-return-type", // `main` needs no return, but is renamed below.
  ];
}

/** What Embind's headers need, or null where Emscripten's libc++ is too new for this clang-tidy to parse. */
function wasmFlags(): string[] | null {
  const emscriptenClang = output("em++", "-dM", "-E", "-xc++", "/dev/null").match(
    /__clang_major__ (\d+)/,
  )?.[1];
  if (Number(emscriptenClang) > Number(tidyVersion.match(/version (\d+)/)?.[1])) return null;
  const sysroot = `${output("em-config", "CACHE").trim()}/sysroot`;
  return [
    "--target=wasm32-unknown-emscripten",
    `--sysroot=${sysroot}`,
    `-idirafter${sysroot}/include/compat`,
  ];
}

const tidyVersion = output("clang-tidy", "--version");
const commonFlags = compilerFlags();

async function check(files: string[], flags: string[]): Promise<void> {
  const unit = `${WORK}/${sha256(files.join())}.cpp`;
  // Each program's entry point gets a name of its own.
  const linesFor = (file: string, index: number) => [
    ...["main", "LLVMFuzzerTestOneInput"].map((name) => `#undef ${name}\n#define ${name} ${name}${index}\n`),
    `#include "${resolve(file)}"  // NOLINT\n`,
  ];
  writeFileSync(unit, files.flatMap(linesFor).join(""));
  const { ok, out, err } = await run("clang-tidy", ["--quiet", unit, "--", ...flags]);
  if (ok) return;
  console.error(out || err);
  process.exitCode = 1;
}

async function checkUnit([name, files]: [string, string[]]): Promise<void> {
  const extra = name === UNITS[0] ? wasmFlags() : [];
  if (extra) await check(files, [...commonFlags, ...extra]);
  else console.log(`Skipped ${name}: this Emscripten is newer than clang-tidy.`);
}

mkdirSync(WORK, { recursive: true });
const units = new Map<string, string[]>();
for (const file of process.argv.slice(2)) units.set(unitOf(file), [...(units.get(unitOf(file)) ?? []), file]);
const waiting = [...units].sort(([, a], [, b]) => a.length - b.length);
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    for (let unit = waiting.pop(); unit; unit = waiting.pop()) await checkUnit(unit);
  }),
);
