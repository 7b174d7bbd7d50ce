import { CLUTTER } from "#generated/constants.js";

export * from "#generated/constants.js";

/** Whether a file or folder belongs to other tools, as `.git` and `node_modules` do. */
export const isClutter = (name: string): boolean =>
  CLUTTER.some((clutter) =>
    clutter.endsWith("*") ? name.startsWith(clutter.slice(0, -1)) : name === clutter,
  );
