// Writes each module's WebAssembly as a script, which is the form that every bundler can load.
// It is run from the root of the checkout.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

for (const name of ["aggroscope", "aggroscope-managers"]) {
  // Zopfli writes a gzip file that is 5% smaller than zlib's.
  const packed = execFileSync("zopfli", ["--i1", "-c", `build/wasm/${name}.wasm`], { maxBuffer: Infinity });
  writeFileSync(`build/wasm/${name}-base64.js`, `export default "${packed.toString("base64")}";\n`);
}
