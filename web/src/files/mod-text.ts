import type { Files } from "../../../wasm/src/types/scenario.ts";

/** A scenario may hold a file as a list of lines. */
export const textOf = (file: Files[string]): string => (typeof file === "string" ? file : file.join("\n"));

export const hasFiles = (files: Files = {}): boolean => Object.keys(files).length > 0;
