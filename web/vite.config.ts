import { cp } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { type BuildOptions, defineConfig, type Plugin } from "vite";
import { manual, rulePages } from "./manual/plugin.ts";

const LICENSES = "third-party-licenses.md";

/** Puts the script, the logo and the licences into the page, and names the result `aggroscope.html`. */
function singleFile(): Plugin {
  return {
    name: "single-file",
    enforce: "post",
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const take = (ending: string) => {
          const file = Object.values(bundle).find(({ fileName }) => fileName.endsWith(ending));
          if (!file) return this.error(`The build has no ${ending}.`);
          delete bundle[file.fileName];
          return file.type === "chunk" ? file.code : Buffer.from(file.source).toString();
        };
        const code = take(".js").replace(/<(?=\/script|!--)/gi, "\\x3C");
        const page = take(".html")
          .replace(/<meta charset[^>]*>/, '$&<meta name="aggroscope-page" content="1">')
          .replace(/<script .*?<\/script>/, () => `<script type="module">${code}</script>`)
          .replace(/(\.\/assets\/)?logo-[\w-]+\.svg/g, `data:image/svg+xml;base64,${btoa(take(".svg"))}`);
        const source = `${page}<!--\n${take(LICENSES).replaceAll("-->", "->")}-->\n`;
        this.emitFile({ type: "asset", fileName: "aggroscope.html", source });
      },
    },
    // The site and the npm package make their exported pages from it.
    writeBundle: () => cp(here("../build/single/aggroscope.html"), here("../build/site/aggroscope.html")),
  };
}

/** Starts the engine's download with the page itself, and not only once the scripts have come. */
function preloadEngine(): Plugin {
  return {
    name: "preload-engine",
    transformIndexHtml(_, { path, bundle = {} }) {
      const file = Object.keys(bundle).find((name) => name.endsWith(".wasm"));
      const attrs = { rel: "preload", as: "fetch", crossorigin: true, href: `./${file}` };
      return file && path === "/index.html" ? [{ tag: "link", attrs, injectTo: "head" }] : [];
    },
  };
}

/** The page hands the worker a compiled module, so the worker has no use for its own address or a packed engine. */
function workerWithoutEngine(): Plugin {
  const PACKED = "\0packed-engine";
  return {
    name: "worker-without-engine",
    enforce: "pre",
    resolveId: (id) => (id === "#core-base64" ? PACKED : null),
    load: (id) => (id === PACKED ? 'export default "";' : null),
    transform: (code) =>
      code.includes("import.meta.url") ? code.replaceAll("import.meta.url", '"file:///"') : null,
  };
}

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** Pages that the build does not write for itself name these, so they have no hash in their names. */
const FIXED_NAMES: Record<string, string> = { element: "element.js", search: "manual/search.js" };

const SITE: BuildOptions["rolldownOptions"] = {
  checks: { bundlerTimings: false },
  input: {
    index: here("index.html"),
    embed: here("embed.html"),
    element: here("src/embed/element.ts"),
    search: here("manual/search.ts"),
  },
  output: {
    entryFileNames: ({ name }) => FIXED_NAMES[name] ?? "assets/[name]-[hash].js",
    // Each icon that two panels share would otherwise be a request of its own.
    codeSplitting: { groups: [{ name: "icons", test: /lucide-preact/ }] },
  },
  preserveEntrySignatures: "allow-extension",
};

// `--mode single` makes the whole inspector as one file that works from file://.
export default defineConfig(({ mode }) => {
  const single = mode === "single";
  return {
    base: "./",
    plugins: [rulePages({ hasManual: !single }), single ? singleFile() : [manual(), preloadEngine()]],
    worker: { format: "iife", plugins: () => [workerWithoutEngine()] },
    build: {
      outDir: single ? "../build/single" : "../build/site",
      emptyOutDir: true,
      target: "es2022",
      // Inlined assets would need a Content-Security-Policy that allows `data:`.
      assetsInlineLimit: () => single,
      chunkSizeWarningLimit: single ? Infinity : 500,
      modulePreload: single ? false : { polyfill: false },
      reportCompressedSize: false,
      license: { fileName: LICENSES },
      rolldownOptions: single ? { output: { codeSplitting: false } } : SITE,
    },
  };
});
