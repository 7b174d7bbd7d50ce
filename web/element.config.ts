// The element as the npm package exports it. The user's bundler builds this into their page, and bundlers disagree
// about files beside a package's code, so it is only scripts. It shares the engine with the JS API.
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";
import { rulePages } from "./manual/plugin.ts";
import site from "./vite.config.ts";

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig((environment) => {
  const { worker, build } = site(environment);
  return {
    root: here("."),
    base: "./",
    publicDir: false,
    plugins: [rulePages({ hasManual: false })],
    worker,
    resolve: { alias: { "./engine-file.ts": here("src/worker/engine-script.ts") } },
    build: {
      ...build,
      outDir: "../build/element",
      assetsInlineLimit: () => true,
      modulePreload: false,
      rolldownOptions: {
        checks: { bundlerTimings: false },
        input: here("src/embed/element.ts"),
        external: ["#core-base64"],
        output: { entryFileNames: "element.js" },
        preserveEntrySignatures: "allow-extension",
      },
    },
  };
});
