import { fileURLToPath } from "node:url";
import { runnerImport } from "vite";

/** A module of web/src/, straight from its TypeScript. */
export async function importPage(path) {
  const file = fileURLToPath(new URL(`../../web/src/${path}`, import.meta.url));
  return (await runnerImport(file, { logLevel: "error" })).module;
}
