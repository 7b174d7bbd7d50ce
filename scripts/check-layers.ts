// Checks that includes and imports run one way. Its arguments are the files.
import { readFileSync } from "node:fs";
import { posix } from "node:path";

/** From the bottom up. Layers of one rank may not see each other. */
const RANKS = [
  ["base"],
  ["aggro", "pseudo", "motion", "places"],
  ["sim", "capi", "samples"],
  ["scenario"],
  ["analysis", "recording"],
  ["inspect", "study", "lua"],
  ["wasm"],
  ["cli", "web"],
];

const rankOf = (layer = "") => RANKS.findIndex((layers) => layers.includes(layer));

function layerOf(path: string): string | undefined {
  const name = path.match(
    /^(?:core\/src\/|core\/(?:include|internal)\/aggroscope\/|aggroscope\/)?([^/]+)\//,
  )?.[1];
  return rankOf(name) < 0 ? undefined : name;
}

/** What is wrong with one line of `file`, if anything. */
function problemOf(file: string, line: string): string | null {
  const own = layerOf(file);
  const [, quote, path] = line.match(/^\s*#\s*include\s*(["<])([^">]+)/) ?? [];
  if (quote === "<") {
    // The standard library's C++ headers are the only ones with neither a folder nor an extension.
    const standsAlone = rankOf(own) <= rankOf("sim") && own !== "samples";
    return standsAlone && /[./]/.test(path)
      ? `${own} may use only the standard library, not <${path}>`
      : null;
  }
  const target = path ?? line.match(/(?:from|import) ?\(?"(\.[^"]+)"/)?.[1];
  if (!target) return null;
  if (/sim\/(context|services)\.hpp$/.test(target) && own !== "sim") return `${target} is private to sim`;
  const other = layerOf(target.startsWith(".") ? posix.join(posix.dirname(file), target) : target);
  return other && other !== own && rankOf(other) >= rankOf(own) ? `${own} may not depend on ${other}` : null;
}

for (const file of process.argv.slice(2).filter(layerOf)) {
  for (const [index, line] of readFileSync(file, "utf8").split("\n").entries()) {
    const problem = problemOf(file, line);
    if (problem) {
      console.error(`${file}:${index + 1}: ${problem}`);
      process.exitCode = 1;
    }
  }
}
