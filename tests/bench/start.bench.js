// What the npm command costs before it does any work.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const command = fileURLToPath(new URL("../../build/npm/cli/node/main.js", import.meta.url));

// With this variable, Node first reads a file of certificates. That would slow both sides, and flatter the ratio.
const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

function millisecondsOf(words) {
  const began = performance.now();
  execFileSync(process.execPath, words, { env, input: '{"entities": [{"name": "Mina"}], "steps": 3}' });
  return performance.now() - began;
}

function start() {
  let [idle, tiny] = [Infinity, Infinity];
  for (let round = 0; round < 15; round++) {
    idle = Math.min(idle, millisecondsOf(["--eval", "0"]));
    tiny = Math.min(tiny, millisecondsOf([command, "run", "-"]));
  }
  return [{ what: "against Node doing nothing", value: tiny / idle, unit: "x", atMost: 1.8 }];
}

export const rows = { "start: the npm command on a tiny scenario": start };
