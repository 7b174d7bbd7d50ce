// Triggers and flights from many, in seeded random scenarios, against plain models of their rules.
import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./support.js";

function diceOf(seed) {
  let state = seed * 7919;
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
}

test("N14: a trigger runs when a plain model says, for the source that it says", (t) => {
  for (let seed = 1; seed <= 60; seed++) {
    const roll = diceOf(seed);
    const insults = Array.from({ length: 12 }, () => ({ step: roll(50), source: `P${1 + roll(4)}` }));
    insults.sort((a, b) => a.step - b.step);
    const trigger = { source: ["P*", "P1", "P2"][roll(3)], after: roll(3) * 9, repeat: roll(2) === 0 };
    const sim = open(t, {
      entities: [{ name: "P", count: 4 }, { name: "Far", position: [90_000, 0] }, { name: "Mark" }],
      steps: 55,
      calls: [
        ...insults.map(({ step, source }) => ({
          step,
          call: "AddAggro",
          args: [source, "Far", 5, "AttackedByOther"],
        })),
        {
          when: { type: "AggroAdded", source: trigger.source },
          after: trigger.after,
          repeat: trigger.repeat,
          call: "AddAggro",
          args: ["Mark", "$source", 1, "AttackedByOther"],
        },
      ],
    });
    sim.seek(55);

    const expected = insults
      .filter(({ source }) => trigger.source === "P*" || source === trigger.source)
      .slice(0, trigger.repeat ? undefined : 1)
      .map(({ step, source }) => [step + trigger.after, source])
      .filter(([step]) => step <= 55);
    const ran = sim.world
      .GetEvents({ type: "AggroAdded", source: "Mark" })
      .map(({ step, target }) => [step, target]);
    assert.deepEqual(ran, expected, `seed ${seed}`);
  }
});

test("N17: on open ground, a flight makes for the nearest place that no threat could reach first", (t) => {
  let judged = 0;
  for (let seed = 1; seed <= 60; seed++) {
    const roll = diceOf(seed);
    const point = () => [roll(4000) - 2000, roll(4000) - 2000];
    const threats = Array.from({ length: 3 }, (_, i) => ({
      name: `Guard${i}`,
      position: point(),
      speed: 100 + roll(400),
    }));
    const places = Array.from({ length: 4 }, point);
    const secondsTo = ([x, y], { position, speed }) => Math.hypot(x - position[0], y - position[1]) / speed;
    const thief = { name: "Thief", position: [0, 0], speed: 300 };
    const isSafe = (place, from) =>
      threats.every((threat) => secondsTo(place, from) < secondsTo(place, threat));
    const [best] = places
      .filter((place) => isSafe(place, thief))
      .sort((a, b) => Math.hypot(...a) - Math.hypot(...b));
    if (!best) continue;

    const sim = open(t, {
      entities: [thief, ...threats],
      calls: [{ call: "Flee", args: ["Thief", "Guard*", 500, places] }],
    });
    // The choice is made again on the way, so it is the first heading that is judged.
    sim.seek(1);
    const [x, y] = sim.world.GetEntity("Thief").position;
    assert.ok(Math.abs(Math.atan2(y, x) - Math.atan2(best[1], best[0])) < 1e-6, `seed ${seed}`);
    judged++;
  }
  assert.ok(judged >= 15, `${judged} flights were judged`);
});
