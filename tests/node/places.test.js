import assert from "node:assert/strict";
import { test } from "node:test";
import { open, runNatively } from "./support.js";

/** Slanted walls that cross, where rounding matters most, with walkers of every kind among them. */
function tangle(seed) {
  let state = seed;
  const next = () => {
    state = (state * 48271) % 2147483647;
    return (state % 20000) / 10 - 1000;
  };
  const line = () => [
    [next(), next()],
    [next(), next()],
  ];
  return {
    seed,
    steps: 120,
    plan: {
      radius: seed % 2 ? 0 : 12.3,
      unreachable: "Approach",
      walls: Array.from({ length: 8 }, () => ({ points: line() })),
      doors: [{ name: "Gate", points: line() }],
    },
    entities: [{ name: "P", count: 12, spread: 1000, wander: 500, speed: 900 }],
    calls: [
      { call: "AddAggro", args: ["P1*", "P2", 50, "AttackedByOther"] },
      { call: "Flee", args: ["P2", "P1", 3000] },
      { call: "SetChase", args: ["P3", "P4"] },
      { step: 40, call: "SetDoor", args: ["Gate", "Locked"] },
    ],
  };
}

for (const seed of [1, 2, 3, 4]) {
  test(`a tangle of slanted walls has the native hash (seed ${seed})`, (t) => {
    const sim = open(t, tangle(seed));
    sim.seek(120);
    assert.equal(sim.inspect.hash(), runNatively(["-"], JSON.stringify(tangle(seed))).hash);
  });
}

test("the views give the plan, the doors' states and an entity's path", (t) => {
  const sim = open(t, {
    plan: {
      walls: [
        {
          points: [
            [500, -200],
            [500, 300],
          ],
        },
      ],
      doors: [
        {
          name: "Gate",
          points: [
            [0, 900],
            [100, 900],
          ],
        },
      ],
    },
    entities: [{ name: "Mina" }],
  });
  sim.world.WalkTo("Mina", [1000, 0]);
  sim.world.SetDoor("Gate", "Closed");
  sim.seek(1);
  assert.equal(sim.inspect.plan().walls[0].thickness, 10);
  assert.deepEqual(sim.inspect.doorStates(), ["Closed"]);
  assert.deepEqual(sim.inspect.surroundings("Mina").path, [
    [465, -235],
    [535, -235],
    [1000, 0],
  ]);
});
