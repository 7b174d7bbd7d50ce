// What both command lines do with real files and pipes.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { strToU8, zipSync } from "fflate";
import { PAIR, root } from "./support.js";

const PROGRAMS = {
  native: join(root, "build/native/bin/aggroscope"),
  npm: join(root, "build/npm/cli/node/main.js"),
};

/** Its report is larger than a pipe holds. */
const TALKATIVE = {
  ...PAIR,
  calls: [{ call: "RunLua", args: ['for i = 1, 3000 do print(("x"):rep(100)) end'] }],
};

for (const [name, program] of Object.entries(PROGRAMS)) {
  /** Gives a function that runs a line of Bash in a new folder, in which `aggroscope` is the program. */
  const shellIn = (t, files) => {
    const folder = mkdtempSync(join(tmpdir(), "aggroscope-"));
    t.after(() => rmSync(folder, { recursive: true }));
    for (const [path, content] of Object.entries(files)) writeFileSync(join(folder, path), content);
    const prelude = `set -o pipefail; aggroscope() { ${name === "npm" ? "node" : ""} "$0" "$@"; };`;
    const shell = (line) =>
      spawnSync("bash", ["-c", prelude + line, program], { cwd: folder, encoding: "utf8" });
    return { shell, at: (path) => join(folder, path) };
  };

  test(`${name}: a closed pipe is no failure, and the reports are still written`, (t) => {
    const { shell, at } = shellIn(t, { "a.json": JSON.stringify(TALKATIVE) });
    const { status, stderr } = shell(
      "aggroscope run a.json a.json --json --junit r.xml --events e | head -c 1",
    );
    assert.deepEqual([status, stderr], [0, ""]);
    assert.match(readFileSync(at("r.xml"), "utf8"), /tests="2"/);
    assert.match(readFileSync(at("e"), "utf8"), /Spawned/);
  });

  test(`${name}: output that is cut short fails the command`, (t) => {
    const { shell, at } = shellIn(t, { "a.json": JSON.stringify(TALKATIVE), "b.json": "{}" });
    const short = shell("trap '' XFSZ; ulimit -f 8; aggroscope run a.json --json >out");
    assert.equal(short.status, 2);
    assert.match(short.stderr, /Standard output cannot be written: file too large/i);
    assert.equal(shell("aggroscope run b.json --junit r.xml >/dev/full").status, 2);
    assert.match(readFileSync(at("r.xml"), "utf8"), /tests="1"/);
  });

  test(`${name}: a report replaces no scenario and no other report, under any of their names`, (t) => {
    const { shell, at } = shellIn(t, { "a.json": "{}", "b.json": "{}" });
    symlinkSync(".", at("here"));
    for (const words of [
      "--junit *.json",
      "a.json --junit here/a.json",
      "a.json --events f --junit here/f",
    ]) {
      assert.match(shell(`aggroscope run ${words}`).stderr, /never replaces/, words);
    }
    assert.equal(readFileSync(at("a.json"), "utf8"), "{}");
    assert.equal(shell("aggroscope run a.json --events /dev/null --junit /dev/null").status, 0);
  });

  test(`${name}: --mod takes a zip`, (t) => {
    const zip = zipSync({
      "lua/lua_manifest.json": strToU8("{}"),
      "lua/B2/Main.lua": strToU8(`print("내 모드")${" ".repeat(999)}`),
    });
    const { shell } = shellIn(t, { "a.json": "{}", "mod.zip": zip });
    assert.deepEqual(JSON.parse(shell("aggroscope run a.json --mod mod.zip --json").stdout).log, ["내 모드"]);
    assert.match(shell("aggroscope run a.json --mod mod.zip --junit mod.zip").stderr, /is the mod/);
  });
}
