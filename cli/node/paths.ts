import { fileURLToPath } from "node:url";

/** A path in the installed package. This file runs from build/npm/cli/node/. */
export function packagePath(path: string): string {
  return fileURLToPath(new URL(`../../../../${path}`, import.meta.url));
}
