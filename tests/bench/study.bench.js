// Whole sweeps and hunts, as the command lines run them.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const path = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
const COMMANDS = {
  native: [path("build/native/bin/aggroscope")],
  Node: [process.execPath, path("build/npm/cli/node/main.js")],
};
const sweepOf = (runs) => ["sweep", path("examples/tuning-a-guard.json"), "--seeds", String(runs)];

function timed([program, ...first], words) {
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(program, [...first, ...words], { encoding: "utf8" });
  if (status !== 0 && status !== 1) throw new Error(stderr);
  return { seconds: (performance.now() - began) / 1000, stdout };
}

function twoJobs() {
  return Object.entries(COMMANDS).map(([name, command]) => {
    const best = [Infinity, Infinity];
    for (let round = 0; round < 4; round++) {
      const jobs = 1 + (round % 2);
      best[jobs - 1] = Math.min(
        best[jobs - 1],
        timed(command, [...sweepOf(12_000), "--jobs", String(jobs)]).seconds,
      );
    }
    return {
      what: `${name}: two jobs against one, on 12,000 runs`,
      value: best[0] / best[1],
      unit: "x",
      atLeast: 1.7,
    };
  });
}

/** The most memory that the native sweep has held, as Linux reports it while the process lives. */
async function peakBytes(runs) {
  const child = spawn(COMMANDS.native[0], sweepOf(runs), { stdio: "ignore" });
  let peak = 0;
  const timer = setInterval(() => {
    const kibibytes = readFileSync(`/proc/${child.pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)?.[1];
    peak = Math.max(peak, 1024 * Number(kibibytes ?? 0));
  }, 5);
  await once(child, "exit");
  clearInterval(timer);
  return peak;
}

async function memory() {
  const [few, many] = [await peakBytes(2_000), await peakBytes(22_000)];
  return [
    {
      what: "growth for each further run; its row is about 700 bytes",
      value: (many - few) / 20_000,
      unit: "B",
      atMost: 1024,
    },
  ];
}

function hunts() {
  const results = readdirSync(path("tests/study/bugs")).map((name) => {
    const { seconds, stdout } = timed(COMMANDS.native, [
      "hunt",
      path(`tests/study/bugs/${name}`),
      "--seeds",
      "4",
    ]);
    return { seconds, calls: stdout ? JSON.parse(stdout.split("\n")[0]).calls.length : null };
  });
  const found = results.filter(({ calls }) => calls !== null);
  return [
    {
      what: `mods of ${results.length} in which four seeds find a failure`,
      value: found.length,
      unit: "",
      atLeast: 9,
    },
    {
      what: "the longest hunt",
      value: Math.max(...results.map(({ seconds }) => seconds)),
      unit: "s",
      atMost: 30,
    },
    {
      what: "the most calls handed back",
      value: Math.max(...found.map(({ calls }) => calls)),
      unit: "",
      atMost: 5,
    },
  ];
}

export const rows = {
  "sweep: jobs": twoJobs,
  "sweep: memory": memory,
  "hunt: the mods with one bug each": hunts,
};
