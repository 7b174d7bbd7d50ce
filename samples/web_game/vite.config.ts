// Builds the game into the manual, where it shares the site's element. A game of your own needs no configuration.
import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  build: {
    outDir: "../../build/site/manual/web_game",
    emptyOutDir: true,
    target: "es2022",
    chunkSizeWarningLimit: Infinity,
    reportCompressedSize: false,
    license: { fileName: "third-party-licenses.md" },
    rolldownOptions: {
      checks: { bundlerTimings: false },
      external: ["aggroscope/element"],
      output: { paths: { "aggroscope/element": "../../../element.js" } },
    },
  },
});
