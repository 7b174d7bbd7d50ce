// `aggroscope/managers` in Node.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { loadManagers } from "aggroscope/managers";
import { build } from "vite";

const built = (path) => fileURLToPath(new URL(`../../build/${path}`, import.meta.url));

/** Whole numbers below `end`, the same in every run. */
function dice(state = 1) {
  return (end) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * end);
  };
}

/** Each runner's best time in seconds. They take turns, so that a busy machine slows all alike. */
function race(runners, rounds) {
  const best = runners.map(() => Infinity);
  for (let round = 0; round < rounds; round++) {
    for (const [index, run] of runners.entries()) {
      const start = performance.now();
      run();
      best[index] = Math.min(best[index], (performance.now() - start) / 1000);
    }
  }
  return best;
}

async function size() {
  const lib = { entry: built("npm/wasm/src/managers/index.js"), formats: ["es"] };
  const settings = { lib, write: false, rolldownOptions: { output: { minify: true } } };
  const [{ output }] = await build({ configFile: false, logLevel: "error", build: settings });
  const bytes = output.reduce((sum, file) => sum + gzipSync(file.code ?? file.source).length, 0);
  return [
    { what: "bundled and gzipped, with its WebAssembly", value: bytes / 1000, unit: "KB", atMost: 100 },
  ];
}

/** The workload of aggro_bench.cpp. Gives the manager, and a function that plays a game minute. */
function crowd({ AggroManager }, sources) {
  const below = dice();
  const positions = new Float64Array(2 * sources);
  for (let id = 0; id < sources; id++) {
    const [radius, angle] = [2000 * Math.sqrt(below(1e6) / 1e6), below(1e6)];
    positions.set([radius * Math.cos(angle), radius * Math.sin(angle)], 2 * id);
  }
  const share = Math.floor((sources - 1) / 4);
  const targets = Int32Array.from(
    { length: 4 * sources },
    (_, at) => ((at >> 2) + 1 + (at % 4) * share + below(share)) % sources,
  );
  const adds = Array.from({ length: 60 }, () =>
    Int32Array.from({ length: sources / 100 }, () => below(targets.length)),
  );
  let seconds = 0;
  const aggro = new AggroManager({
    now: () => seconds,
    positions,
    startChase() {},
    endChase: () => true,
    fireArrival() {},
  });
  const add = (entry, value) => aggro.AddAggro(entry >> 2, targets[entry], value, "AttackedByOther");
  for (; seconds < 60; seconds++) {
    aggro.Update();
    for (let source = seconds; source < sources; source += 60)
      for (let i = 0; i < 4; i++) add(4 * source + i, 200);
  }
  function playMinute() {
    for (const entries of adds) {
      seconds++;
      aggro.Update();
      for (const entry of entries) add(entry, 20);
    }
  }
  return { aggro, playMinute };
}

async function againstCpp() {
  const row = "aggro manager: 10,000 sources, with positions in bulk";
  const inCpp = JSON.parse(
    execFileSync(process.execPath, [built("wasm/bin/bench.cjs"), row], { encoding: "utf8" }),
  ).value;
  const managers = await loadManagers();
  // A crowd is played for only seven minutes, as in C++, since it then begins to forget. The first ones warm V8 up.
  const times = Array.from({ length: 5 }, () => {
    const { aggro, playMinute } = crowd(managers, 10_000);
    const [seconds] = race([playMinute], 7);
    assert.equal(aggro.GetEntries(0).length, 4);
    aggro.dispose();
    return (seconds * 1e9) / 60 / 10_000;
  });
  return [
    { what: "for each source and step", value: Math.min(...times), unit: "ns" },
    {
      what: "against the same in C++ compiled to WASM",
      value: Math.min(...times) / inCpp,
      unit: "x",
      atMost: 1.5,
    },
  ];
}

async function memory() {
  let heap;
  const managers = await loadManagers({
    async instantiate(imports) {
      const { instance } = await WebAssembly.instantiate(
        readFileSync(built("wasm/aggroscope-managers.wasm")),
        imports,
      );
      heap = Object.values(instance.exports).find((item) => item instanceof WebAssembly.Memory);
      return instance;
    },
  });
  // In each frame one of 2,000 people leaves, and a newcomer with a new id angers another.
  const below = dice();
  let [frame, first, written] = [0, 0, 0];
  const aggro = new managers.AggroManager({
    now: () => frame / 2,
    locate: (id) => (id >= first ? [id % 3000, frame % 100] : null),
    startChase() {},
    endChase: () => true,
    fireArrival() {},
  });
  new managers.Recorder(aggro, { rate: 30 }).subscribe((lines) => {
    written += lines.length;
  });
  const megabytesAfter = (minutes) => {
    for (; frame < minutes * 3600; frame++) {
      aggro.OnEntityRemoved(first++);
      aggro.AddAggro(first + below(2000), first + 2000, 200, "ItemStolen");
      aggro.GetTopEntry(first + below(2000));
      aggro.Update();
    }
    return heap.buffer.byteLength / 2 ** 20;
  };
  const [early, late] = [megabytesAfter(5), megabytesAfter(60)];
  assert.ok(written > 1e8);
  return [
    { what: "after an hour at 60 frames a second, with a recorder", value: late, unit: "MiB" },
    { what: "against after five minutes", value: late / early, unit: "x", atMost: 1.1 },
  ];
}

const [ROOMS, ROOM] = [7, 500];

/** A square of rooms with a doorway in each wall between two, and slanted partitions: 200 segments. */
function house(below) {
  const side = ROOMS * ROOM;
  const corners = [
    [0, 0],
    [side, 0],
    [side, side],
    [0, side],
  ];
  const lines = corners.map((corner, index) => [corner, corners[(index + 1) % 4]]);
  for (let line = ROOM; line < side; line += ROOM) {
    for (let start = 0; start < side; start += ROOM) {
      for (const at of [(along) => [line, along], (along) => [along, line]]) {
        const doorway = start + 50 + 10 * below(28);
        lines.push([at(start), at(doorway)], [at(doorway + 130), at(start + ROOM)]);
      }
    }
  }
  while (lines.length < 200) {
    const middle = [below(ROOMS), below(ROOMS)].map((room) => (room + 0.5) * ROOM);
    lines.push([0, 1].map(() => middle.map((value) => value + below(200) - 100)));
  }
  return lines;
}

/** The floor, and a box 10 cm thick for each wall, in metres with y up. */
function triangles(lines) {
  const [positions, indices] = [[], []];
  const quad = (...points) => {
    const first = positions.length / 3;
    for (const [x, z, y] of points) positions.push(x / 100, y, z / 100);
    indices.push(...[0, 2, 1, 0, 3, 2].map((offset) => first + offset));
  };
  quad(...lines.slice(0, 4).map(([corner]) => [...corner, 0]));
  for (const [[ax, ay], [bx, by]] of lines) {
    const [dx, dy] = [bx - ax, by - ay].map((value) => (5 * value) / Math.hypot(bx - ax, by - ay));
    const ring = [
      [ax - dx + dy, ay - dy - dx],
      [bx + dx + dy, by + dy - dx],
      [bx + dx - dy, by + dy + dx],
      [ax - dx - dy, ay - dy + dx],
    ];
    for (const [index, from] of ring.entries()) {
      const to = ring[(index + 1) % 4];
      quad([...from, 0], [...to, 0], [...to, 2.5], [...from, 2.5]);
    }
  }
  return [positions, indices];
}

async function againstRecast() {
  const { init, NavMeshQuery } = await import("recast-navigation");
  const { generateSoloNavMesh } = await import("recast-navigation/generators");
  await init();
  const below = dice(7);
  const lines = house(below);
  const planner = new (await loadManagers()).Planner({ walls: lines.map((points) => ({ points })) });
  const cells = {
    cs: 0.1,
    ch: 0.1,
    walkableRadius: 3,
    walkableHeight: 18,
    walkableClimb: 2,
  };
  const query = new NavMeshQuery(generateSoloNavMesh(...triangles(lines), cells).navMesh);

  const third = (ROOMS * ROOM) / 3;
  const spot = (from) =>
    planner.nearestFree([from + 50 + below(third - 100), from + 50 + below(third - 100)]);
  const trips = Array.from({ length: 1000 }, () => [spot(0), spot(2 * third)]);
  const inMetres = trips.map((trip) => trip.map(([x, z]) => ({ x: x / 100, y: 0, z: z / 100 })));
  const arrives = ([from, to]) => {
    const last = query.computePath(from, to).path.at(-1);
    return last && Math.hypot(last.x - to.x, last.z - to.z) < 0.3;
  };
  assert.ok(
    inMetres.filter(arrives).length > 900 && trips.filter((trip) => planner.canReach(...trip)).length > 900,
  );
  const [ours, theirs] = race(
    [
      () => trips.map((trip) => planner.path(...trip)),
      () => inMetres.map((trip) => query.computePath(...trip)),
    ],
    7,
  );
  return [
    { what: "a path across it", value: ours * 1000, unit: "us" },
    { what: "recast-navigation's", value: theirs * 1000, unit: "us" },
    { what: "a path against recast-navigation's", value: ours / theirs, unit: "x", atMost: 1 },
  ];
}

export const rows = {
  "Managers in JavaScript: the download": size,
  "Managers in JavaScript: 10,000 sources, with positions in one array": againstCpp,
  "Managers in JavaScript: memory, as people come and go": memory,
  "Managers in JavaScript: a house of 200 walls, beside recast-navigation": againstRecast,
};
