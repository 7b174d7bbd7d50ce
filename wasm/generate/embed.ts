// Writes each module's WebAssembly as a script, which is the form that every bundler can load.
// It is run from the root of the checkout.

import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

for (const name of ["aggroscope", "aggroscope-managers"]) {
  const base64 = gzipSync(readFileSync(`build/wasm/${name}.wasm`), { level: 9 }).toString("base64");
  writeFileSync(`build/wasm/${name}-base64.js`, `export default "${base64}";\n`);
}
