import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "./support.js";

test("each snippet of JavaScript in the manual prints what its comments say", () => {
  const snippets = ["javascript", "managers", "studies"].flatMap((page) => [
    ...readFileSync(join(root, `docs/${page}.md`), "utf8").matchAll(/^```js\n(.*?)^```/gms),
  ]);
  assert.notEqual(snippets.length, 0);
  for (const [, code] of snippets) {
    const promised = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, line]) => `${line}\n`);
    assert.notEqual(promised.length, 0, code);
    const printed = execFileSync(process.execPath, ["--input-type=module"], {
      cwd: root,
      input: code,
      env: { ...process.env, FORCE_COLOR: "0" },
    });
    assert.equal(String(printed), promised.join(""));
  }
});
