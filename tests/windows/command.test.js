// The Windows command, taken from its zip and run under Wine, against the native one.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../../", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "aggroscope-"));
const { version } = JSON.parse(readFileSync(join(root, "package.json")));
const release = `aggroscope-${version}-windows-x86_64`;
execFileSync("cmake", ["-E", "tar", "xf", join(root, `build/package/${release}.zip`)], { cwd: folder });
const program = join(folder, release, "bin/aggroscope.exe");

const env = {
  ...process.env,
  LC_ALL: "C.UTF-8",
  WINEPREFIX: join(folder, "wine"),
  WINEDEBUG: "-all",
  // Without these, Wine offers to download .NET and a browser.
  WINEDLLOVERRIDES: "mscoree,mshtml=",
};
spawnSync("wine", ["wineboot", "--init"], { env, stdio: "ignore" });
after(() => {
  spawnSync("wineserver", ["--wait"], { env });
  rmSync(folder, { recursive: true });
});

function run(command, words, options) {
  const settings = { cwd: folder, env, encoding: "utf8", maxBuffer: 1 << 28, ...options };
  const { status, stdout, stderr, error } = spawnSync(command, words, settings);
  if (error) throw error;
  return { status, stdout, stderr };
}

const onWindows = (words, options) => run("wine", [program, ...words], options);
const natively = (words, options) => run(join(root, "build/native/bin/aggroscope"), words, options);

function write(path, content) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}

/** Both programs must print the same bytes and exit alike. Gives the reports. */
function runBoth(words, options) {
  const [windows, native] = [onWindows, natively].map((program) =>
    program(["run", "--json", ...words], options),
  );
  assert.deepEqual(windows.stdout.split("\n"), native.stdout.split("\n"));
  assert.equal(windows.status, native.status);
  return native.stdout.trim().split("\n").map(JSON.parse);
}

test("the conformance scenarios and the examples give the native hashes and reports", (t) => {
  const hashed = runBoth(["tests/conformance", "examples"], { cwd: root }).filter(({ hash }) => hash);
  assert.ok(hashed.length >= 50, `only ${hashed.length} ran`);
  t.diagnostic(`${hashed.length} hashes are equal`);
});

test("the starter mods, and Lua that could depend on the build, pass as they do natively", () => {
  const mods = readdirSync(join(root, "lua/mods")).map((name) => [
    `lua/mods/${name}/test.json`,
    "--mod",
    `lua/mods/${name}`,
  ]);
  for (const words of [...mods, ["tests/lua/string-keys.json"], ["tests/lua/same-in-every-build.json"]]) {
    assert.equal(runBoth(words, { cwd: root })[0].ok, true, words[0]);
  }
});

test("endless recursion in Lua is an error, not a crash", () => {
  const { recursion } = JSON.parse(readFileSync(join(root, "tests/lua/runaways.json")));
  const calls = recursion.map((code) => ({ call: "RunLua", args: [code] }));
  const [{ warnings }] = runBoth(["-"], { input: JSON.stringify({ calls }) });
  assert.deepEqual(new Set(warnings.map(({ code }) => code)), new Set(["lua-error"]));
});

test("paths may be Korean, and may have backslashes and a wildcard", () => {
  write("시험 폴더/미나 😀.json", '{"entities": [{"name": "미나"}]}');
  write("내 모드/lua/B2/Main.lua", 'print("안녕")');
  const words = [
    "run",
    "시험 폴더\\*.json",
    "--mod",
    ".\\내 모드\\",
    "--events",
    "결과\\사건.jsonl",
    "--json",
  ];
  const { status, stdout } = onWindows(words);
  assert.deepEqual([status, JSON.parse(stdout).log], [0, ["안녕"]]);
  assert.match(readFileSync(join(folder, "결과/사건.jsonl"), "utf8"), /"source":"미나"/);
  assert.equal(onWindows(words).status, 0, "an earlier report is replaced");
  assert.match(onWindows(["explain", "시험 폴더", "--entity", "미나"]).stdout, /미나 holds no aggro/);
});

test("standard input is read as bytes, so UTF-16 gets through", () => {
  // In UTF-16, this name holds the bytes of Ctrl+Z, a carriage return and a line feed.
  const input = Buffer.from('\ufeff{\r\n"entities": [{"name": "\uad1a\u0a0d"}]}', "utf16le");
  assert.equal(runBoth(["-"], { input })[0].ok, true);
});

test("two reports cannot share a file by differing in letter case", () => {
  write("a.json", "{}");
  const { status, stderr } = onWindows(["run", "a.json", "--events", "out", "--junit", ".\\OUT"]);
  assert.equal(status, 2);
  assert.match(stderr, /is the file of --events/);
});

test("a closed pipe is no failure", () => {
  write(
    "loud.json",
    JSON.stringify({ calls: [{ call: "RunLua", args: ['for i = 1, 3000 do print(("x"):rep(100)) end'] }] }),
  );
  const line = 'set -o pipefail; wine "$0" run loud.json loud.json --json --junit loud.xml | head -c 1';
  assert.equal(run("bash", ["-c", line, program]).status, 0);
  assert.match(readFileSync(join(folder, "loud.xml"), "utf8"), /tests="2"/);
});

test("--timeout ends Lua that is stuck, and the next scenario still runs", () => {
  const { stdout } = onWindows(["run", "tests/cli/stuck", "--timeout", "1"], { cwd: root });
  assert.match(stdout, /Time ran out.*1 passed, 1 failed/s);
});
