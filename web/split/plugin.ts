import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { normalizePath, type Plugin } from "vite";
import { loadEngine } from "../../wasm/src/index.ts";
import { rehearse } from "./rehearsal.ts";

const MODULE = /virtual:engine-addresses$/;
const PAGE_BYTES = 65_536;

const built = (path: string) => normalizePath(fileURLToPath(new URL(`../../build/${path}`, import.meta.url)));
const WHOLE = built("wasm/aggroscope.wasm");
const FIRST = built("split/aggroscope-first.wasm");
const REST = built("split/aggroscope-rest.wasm");

/** Binaryen's tool, which comes with Emscripten. */
function wasmSplit(...words: string[]): void {
  const binaryen = execFileSync("em-config", ["BINARYEN_ROOT"], { encoding: "utf8" }).trim();
  const features = [
    "exception-handling",
    "mutable-globals",
    "sign-ext",
    "bulk-memory",
    "nontrapping-float-to-int",
  ];
  execFileSync(`${binaryen}/bin/wasm-split`, [
    WHOLE,
    ...features.map((name) => `--enable-${name}`),
    ...words,
  ]);
}

/** Which functions the rehearsal calls, in the form that `wasm-split` reads. */
async function profileOfRehearsal(): Promise<Uint8Array> {
  const counting = built("split/counting.wasm");
  wasmSplit("--instrument", "--profile-export=writeProfile", "-o", counting);
  let exports: WebAssembly.Exports = {};
  const engine = await loadEngine({
    async instantiate(imports) {
      const { instance } = await WebAssembly.instantiate(readFileSync(counting), imports);
      exports = instance.exports;
      return instance;
    },
  });
  rehearse(engine);
  const memory = Object.values(exports).find((item) => item instanceof WebAssembly.Memory);
  const writeProfile = exports.writeProfile as (address: number, room: number) => number;
  if (!memory) throw new Error("The engine exports no memory.");
  const address = memory.grow(1) * PAGE_BYTES;
  return new Uint8Array(memory.buffer, address, writeProfile(address, PAGE_BYTES));
}

async function splitEngine(): Promise<void> {
  mkdirSync(built("split"), { recursive: true });
  const profile = built("split/profile.data");
  writeFileSync(profile, await profileOfRehearsal());
  wasmSplit(`--profile=${profile}`, "--export-prefix=%", "-o1", FIRST, "-o2", REST);
}

/** Gives the page the engine's addresses. With `split`, what a first visit does not call is a second file. */
export function engineAddresses({ split }: { split: boolean }): Plugin {
  const address = (name: string, file: string) =>
    `export { default as ${name} } from ${JSON.stringify(`${file}?url`)};`;
  return {
    name: "engine-addresses",
    resolveId: { filter: { id: MODULE }, handler: (id) => `\0${id}` },
    load: {
      filter: { id: MODULE },
      async handler() {
        if (!split) return `${address("first", WHOLE)} export const rest = "";`;
        await splitEngine();
        return address("first", FIRST) + address("rest", REST);
      },
    },
  };
}
