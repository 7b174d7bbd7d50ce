import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Plugin } from "vite";
import { cssVariables, PALETTES } from "../src/theme/palette.ts";
import { CONTENTS, PAGES, type Page } from "./contents.ts";
import { type Article, renderArticle } from "./markdown.ts";
import { passagesOf } from "./passages.ts";

const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url));

function navigation(current: Page, { sections }: Article): string {
  const item = (page: Page) => {
    if (page !== current) return `<li><a href="${page.name}.html">${page.label}</a></li>`;
    const parts = sections.map(({ id, text }) => `<li><a href="#${id}">${text}</a></li>`);
    return `<li><a href="#top" aria-current="page">${page.label}</a><ul>${parts.join("")}</ul></li>`;
  };
  const groups = Object.entries(CONTENTS);
  return groups
    .map(([group, pages]) => `<div><p>${group}</p><ul>${pages.map(item).join("")}</ul></div>`)
    .join("");
}

function layout(page: Page, article: Article): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<title>${page.label} · Aggroscope manual</title>
<link rel="icon" href="logo.svg" />
<link rel="stylesheet" href="manual.css" />
<script type="module" src="../element.js"></script>
<script type="module" src="search.js"></script>
</head>
<body>
<header>
<a class="brand" href="index.html"><img src="logo.svg" alt="" width="24" height="24" />Aggroscope <span>Manual</span></a>
<search hidden><input type="search" aria-label="Search the manual" placeholder="Search" aria-keyshortcuts="/" autocomplete="off" /><div><ul></ul><p role="status"></p></div></search>
<a class="contents" href="#contents">Contents</a>
<a class="open" href="../">Inspector</a>
</header>
<main>${article.html}</main>
<nav id="contents" aria-label="Contents">${navigation(page, article)}</nav>
<footer>Unofficial. Written from public documentation, and never run against the game.</footer>
</body>
</html>
`;
}

/** The inspector's own palettes, so that the manual and its embeds read as one. */
function styleSheet(): string {
  const colours = (theme: "light" | "dark") => {
    const variables = Object.entries(cssVariables(PALETTES[theme])).map(
      ([name, value]) => `${name}: ${value};`,
    );
    return `:root { color-scheme: ${theme}; ${variables.join(" ")} }`;
  };
  return `${colours("light")}\n@media (prefers-color-scheme: dark) { ${colours("dark")} }\n${read("web/manual/manual.css")}${read("web/manual/search.css")}`;
}

const articles = () =>
  PAGES.map((page) => ({ page, article: renderArticle(page, read(page.source).toString()) }));

/** Tells the inspector which page states each rule. */
export function rulePages({ hasManual }: { hasManual: boolean }): Plugin {
  const id = /virtual:rule-pages$/;
  const pages = () =>
    articles().flatMap(({ page, article }) => article.rules.map((rule) => [rule, page.name]));
  return {
    name: "rule-pages",
    resolveId: { filter: { id }, handler: (name) => `\0${name}` },
    load: {
      filter: { id },
      handler: () => `export default ${JSON.stringify(Object.fromEntries(hasManual ? pages() : []))};`,
    },
  };
}

/** Builds the Markdown pages into `manual/`. */
export function manual(): Plugin {
  return {
    name: "manual",
    generateBundle() {
      const emit = (name: string, source: string | Uint8Array) =>
        this.emitFile({ type: "asset", fileName: `manual/${name}`, source });
      const all = articles();
      for (const { page, article } of all) emit(`${page.name}.html`, layout(page, article));
      const images = new Set(["web/src/page/logo.svg", ...all.flatMap(({ article }) => article.images)]);
      for (const image of images) emit(basename(image), read(image));
      emit("manual.css", styleSheet());
      emit("search.json", JSON.stringify(all.flatMap(({ page, article }) => passagesOf(page, article.html))));
    },
  };
}
