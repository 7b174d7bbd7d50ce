// Writes build/generated/ from the core's own description of its calls, types and constants.
// It is run from the root of the checkout.

import { mkdir, readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import createCore from "#core";
import type { Catalog } from "../src/types/catalog.ts";
import { apiPage } from "./api-page.ts";
import { jsonSchema } from "./json-schema.ts";
import { luaDefinitions } from "./lua-definitions.ts";
import { type Reference, supportPage } from "./support-page.ts";
import { constantTypes, constantValues, type Declarations, typeScriptTypes } from "./typescript-types.ts";

const build = pathToFileURL("build/");

const module = await WebAssembly.compile(await readFile(new URL("wasm/aggroscope.wasm", build)));
const core = await createCore({
  instantiateWasm(imports, done) {
    void WebAssembly.instantiate(module, imports).then(done);
    return {};
  },
});

// The JS API is compiled against what is generated here, so this asks the module directly.
function ask<Answer>(request: string): Answer {
  core.input(2)?.set(Buffer.from("{}"));
  const answered = core.answer(request);
  const answer = JSON.parse(Buffer.from(core.output()).toString());
  if (!answered) throw new Error(answer.message);
  return answer;
}

const catalog = ask<Catalog>("catalog");
const { types, constants } = ask<Declarations>("declarations");
const reference = ask<Reference>("reference");
// The first request to a session opens it, whatever its name.
const requests = new Set(["open", ...ask<string[]>("requests")]);
const files = {
  "types.d.ts": typeScriptTypes(catalog, types),
  "requests.d.ts": `export type RequestName = ${[...requests].map((name) => `"${name}"`).join(" | ")};\n`,
  "constants.js": constantValues(constants),
  "constants.d.ts": constantTypes(constants),
  "scenario.schema.json": `${JSON.stringify(jsonSchema(catalog), null, 2)}\n`,
  "lua/calls.lua": luaDefinitions(catalog, reference.enums),
  "support.md": supportPage(reference),
  "api.md": apiPage(catalog),
};

await mkdir(new URL("generated/lua/", build), { recursive: true });
for (const [name, text] of Object.entries(files)) await writeFile(new URL(`generated/${name}`, build), text);
