// Runs the rows whose name holds one of the given words, or all of them, and prints one report.
// A missed goal is reported; only a row that breaks makes the exit status 1.
//
// C++ rows are described in bench.hpp. A row in Node or a browser is a member of the `rows` that a
// `*.bench.js` file here exports: an async function that returns its measurements, each of them
// `{what, value, unit}` with `atMost` or `atLeast` if it has a goal.
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { fileURLToPath } from "node:url";

const built = (path) => fileURLToPath(new URL(`../../build/${path}`, import.meta.url));
const native = [built("native/bin/bench")];
const wasm = [process.execPath, built("wasm/bin/bench.cjs")];

function linesOf(command, ...words) {
  if (!existsSync(command.at(-1))) throw new Error(`${command.at(-1)} is missing: ./run bench builds it.`);
  const [program, ...args] = [...command, ...words];
  return execFileSync(program, args, { encoding: "utf8", stdio: "pipe" }).split(/\r?\n/).filter(Boolean);
}

function* measureCpp(name) {
  const measure = (build) => linesOf(build, name).map((line) => JSON.parse(line));
  const results = measure(native);
  yield* results;
  if (!results.some((result) => result.wasmAtMost)) return;
  const inWasm = measure(wasm);
  for (const [index, { what, value, wasmAtMost }] of results.entries()) {
    if (!wasmAtMost) continue;
    const ratio = inWasm[index].value / value;
    yield { what: `${what}: WASM in Node against native`, value: ratio, unit: "x", atMost: wasmAtMost };
  }
}

async function allRows() {
  const rows = linesOf(native).map((name) => [name, () => measureCpp(name)]);
  for (const file of readdirSync(new URL(".", import.meta.url)).sort()) {
    if (file.endsWith(".bench.js")) rows.push(...Object.entries((await import(`./${file}`)).rows));
  }
  return rows;
}

const digits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const tally = { met: 0, MISSED: 0, broken: 0 };

function print({ what, value, unit, atMost, atLeast }) {
  let line = `  ${what.padEnd(66)} ${digits.format(value).padStart(8)} ${unit.padEnd(6)}`;
  if (atMost !== undefined || atLeast !== undefined) {
    const verdict = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity) ? "met" : "MISSED";
    tally[verdict]++;
    line += ` ${(atMost === undefined ? `at least ${atLeast}` : `at most ${atMost}`).padEnd(14)} ${verdict}`;
  }
  console.log(line.trimEnd());
}

const words = process.argv.slice(2).map((word) => word.toLowerCase());
const rows = await allRows();
const chosen = rows.filter(([name]) => !words.length || words.some((w) => name.toLowerCase().includes(w)));
if (!chosen.length) {
  console.error(`No row has such a word. The rows are:\n${rows.map(([name]) => `  ${name}`).join("\n")}`);
  process.exit(2);
}

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.versions.node}`);
for (const [name, measure] of chosen) {
  console.log(`\n${name}`);
  try {
    for (const result of await measure()) print(result);
  } catch (error) {
    tally.broken++;
    console.log(`  BROKEN: ${error.message}`);
  }
}
console.log(`\nGoals met: ${tally.met}, missed: ${tally.MISSED}. Broken rows: ${tally.broken}.`);
process.exitCode = tally.broken ? 1 : 0;
