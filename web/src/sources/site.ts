/** The address of one of the site's own files, from a page of any origin. This module is built into `assets/`. */
export const siteAddress = (path: string): string => new URL(`${import.meta.url}/../../${path}`).href;
