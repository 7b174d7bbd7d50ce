import { defineConfig } from "@playwright/test";
import { chromiumOptions, firefoxOptions } from "./support/browsers.js";

const PORT = process.env.AGGROSCOPE_TEST_PORT ?? "8421";

export default defineConfig({
  outputDir: "../../build/browser-results",
  reporter: "list",
  forbidOnly: true,
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  use: { baseURL: `http://127.0.0.1:${PORT}/`, viewport: { width: 1440, height: 900 } },
  projects: [
    { name: "chromium", use: { launchOptions: chromiumOptions } },
    { name: "firefox", grep: /@firefox/, use: { browserName: "firefox", ...firefoxOptions } },
  ],
  webServer: {
    command: `npx vite preview web --host 127.0.0.1 --port ${PORT} --strictPort`,
    cwd: "../..",
    port: Number(PORT),
  },
});
