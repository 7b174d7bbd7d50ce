declare module "virtual:engine-addresses" {
  /** What a first visit calls, or the whole engine. */
  export const first: string;
  /** All else, if the engine is split. */
  export const rest: string;
}
