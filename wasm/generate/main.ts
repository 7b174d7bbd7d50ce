// Writes build/generated/ from the core's own description of its calls and types (`Catalog`).
// It is run from the root of the checkout.

import { mkdir, readFile, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import createCore from "#core";
import type { Catalog } from "../src/types/catalog.ts";
import { apiPage } from "./api-page.ts";
import { jsonSchema } from "./json-schema.ts";
import { luaDefinitions } from "./lua-definitions.ts";
import { typeScriptTypes } from "./typescript-types.ts";

const build = pathToFileURL("build/");

// The JS API is compiled against what is generated here, so this asks the module directly.
async function readCatalog(): Promise<Catalog> {
  const core = await createCore({ wasmBinary: await readFile(new URL("wasm/aggroscope.wasm", build)) });
  core.input(2)?.set(Buffer.from("{}"));
  const answered = core.answer("catalog");
  const answer = JSON.parse(Buffer.from(core.output()).toString());
  if (!answered) throw new Error(answer.message);
  return answer;
}

const catalog = await readCatalog();
const files = {
  "calls.d.ts": typeScriptTypes(catalog),
  "scenario.schema.json": `${JSON.stringify(jsonSchema(catalog), null, 2)}\n`,
  "lua/calls.lua": luaDefinitions(catalog),
  "api.md": apiPage(catalog),
};

await mkdir(new URL("generated/lua/", build), { recursive: true });
for (const [name, text] of Object.entries(files)) await writeFile(new URL(`generated/${name}`, build), text);
