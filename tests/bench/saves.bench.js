// A large save, written and read through the JavaScript API.
import { loadEngine } from "../../build/npm/wasm/src/index.js";

function timed(work) {
  const start = performance.now();
  const result = work();
  return [performance.now() - start, result];
}

async function largeSave() {
  const engine = await loadEngine();
  const sim = engine.createSimulation({
    entities: [
      { name: "A", count: 25_000, spread: 50_000, speed: 150 },
      { name: "B", count: 25_000, spread: 50_000, wander: 900 },
    ],
    calls: [{ call: "AddAggro", args: ["A*", "B*", 300, "AttackedByOther"] }],
  });
  const [playing] = timed(() => sim.step(600));
  const [writing, text] = timed(() => {
    sim.call("Save", ["slot"]);
    return sim.inspect.exportSave("slot");
  });
  const [reading, { value }] = timed(() => engine.readSave(text));
  sim.dispose();
  if (!value) throw new Error("The save could not be read back.");
  return [
    { what: "600 steps", value: playing, unit: "ms" },
    { what: "writing it, against those", value: writing / playing, unit: "x", atMost: 1 },
    { what: "reading it, against those", value: reading / playing, unit: "x", atMost: 1 },
  ];
}

export const rows = { "Saves: 50,000 entities, in JavaScript": largeSave };
