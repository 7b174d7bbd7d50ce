// The WebAssembly's memory over long play, in Node, looked at as the page looks at it.
import { readFileSync } from "node:fs";
import { createSimulation } from "../../build/npm/wasm/src/index.js";

const STEPS_AN_HOUR = 30 * 3600;

async function hoursOfPlay() {
  const module = await WebAssembly.compile(
    readFileSync(new URL("../../build/wasm/aggroscope.wasm", import.meta.url)),
  );
  let memory;
  const instantiate = async (imports) => {
    const instance = await WebAssembly.instantiate(module, imports);
    memory = Object.values(instance.exports).find((item) => item instanceof WebAssembly.Memory);
    return instance;
  };
  const sim = await createSimulation(readFileSync(new URL("../../examples/town.json", import.meta.url)), {
    instantiate,
  });
  const megabytesAfterAnHour = () => {
    for (let step = 0; step < STEPS_AN_HOUR; step += 30) {
      sim.step(30);
      sim.inspect.frame();
    }
    return memory.buffer.byteLength / 2 ** 20;
  };
  const [first, , third] = Array.from({ length: 3 }, megabytesAfterAnHour);
  sim.dispose();
  return [
    { what: "after one hour, with its keyframes", value: first, unit: "MiB" },
    { what: "after three hours against one", value: third / first, unit: "x", atMost: 1.25 },
  ];
}

export const rows = { "Memory: the town of 2,000, played on for hours": hoursOfPlay };
