/** A page on disk cannot fetch itself, so it is copied before anything has changed it. Its licences come last. */
export const OWN_HTML =
  import.meta.env.MODE === "single"
    ? `<!doctype html>\n${document.documentElement.outerHTML}\n<!--${document.lastChild?.nodeValue ?? ""}-->\n`
    : null;

/** The fragment that stands for what an exported page holds. */
export const OWN_CONTENT = "#page";

export const isExportedPage = (): boolean =>
  document.querySelector('meta[name="aggroscope-link"], meta[name="aggroscope-recording"]') !== null;
