import type { Files } from "../../../wasm/src/types/scenario.ts";

/** A scenario may hold a file as a list of lines. */
export const textOf = (file: Files[string]): string => (typeof file === "string" ? file : file.join("\n"));
