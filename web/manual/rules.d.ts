declare module "virtual:rule-pages" {
  /** The page of the manual that states each rule, such as `aggro` for A17. Empty in a build with no manual. */
  const pages: Record<string, string | undefined>;
  export default pages;
}
