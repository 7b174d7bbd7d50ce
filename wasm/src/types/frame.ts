export { ACTIONS, DISPOSITIONS, EdgeFlag, EntityFlag, LEVELS } from "#generated/constants.js";
export type * from "#generated/types.js";
