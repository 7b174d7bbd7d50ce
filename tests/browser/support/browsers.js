import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The system's browsers are used, so that Playwright need not download its own. */
function findProgram(...names) {
  const folders = process.env.PATH.split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

export const chromiumOptions = {
  // The shell is the same engine without a browser's own pages, so it opens a tab sooner.
  executablePath:
    process.env.CHROMIUM ??
    findProgram("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
  args: ["--disable-gpu", "--disable-quic"],
};

export const firefoxOptions = {
  channel: "moz-firefox",
  launchOptions: { executablePath: process.env.FIREFOX ?? findProgram("firefox-esr", "firefox") },
};
