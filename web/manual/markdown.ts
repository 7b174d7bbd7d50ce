import { readFileSync } from "node:fs";
import { posix } from "node:path";
import hljs from "highlight.js/lib/common";
import cmake from "highlight.js/lib/languages/cmake";
import { Marked, Renderer, type Tokens } from "marked";
import { getHeadingList, gfmHeadingId } from "marked-gfm-heading-id";
import { PAGES, type Page } from "./contents.ts";

hljs.registerLanguage("cmake", cmake);

const MARKS: Record<string, string> = {
  doc: "Stated by the public documentation",
  seen: "Reported by modders, relied on by public mods, or read in the engine's source",
  ours: "The sources are silent, and this is our choice",
};

/** A paragraph that only links to the sample game gives way to the game. */
const GAME = `<iframe class="game" src="web_game/index.html" title="A game, and its inspector" loading="lazy"></iframe>\n`;

export interface Article {
  html: string;
  sections: { id: string; text: string }[];
  /** The pictures that it shows, from the top of the checkout. */
  images: string[];
  /** The rules that it states, such as A17. Each is an anchor. */
  rules: string[];
}

export const escapeHtml = (text: string): string =>
  text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** An example with controls is shown without the tools, which would only distract from them. */
const hasControls = (example: string): boolean =>
  "controls" in JSON.parse(readFileSync(new URL(`../../examples/${example}.json`, import.meta.url), "utf8"));

function highlight({ text, lang = "" }: Tokens.Code): string {
  const language = lang.split(" ")[0];
  const code = hljs.getLanguage(language) ? hljs.highlight(text, { language }).value : escapeHtml(text);
  return `<pre tabindex="0"><code>${code}</code></pre>\n`;
}

/** `[doc]`, `[seen]` and `[ours]` become badges. */
const marks = {
  name: "mark",
  level: "inline" as const,
  start: (source: string) => source.indexOf("["),
  tokenizer(source: string) {
    const found = /^\[(doc|seen|ours)\](?!\()/.exec(source);
    return found ? { type: "mark", raw: found[0], mark: found[1] } : undefined;
  },
  renderer: ({ mark }: Tokens.Generic) => `<abbr class="mark ${mark}" title="${MARKS[mark]}">${mark}</abbr>`,
};

/** A page's Markdown as HTML. The first link to each example is followed by that example, live. */
export function renderArticle(page: Page, markdown: string): Article {
  const images: string[] = [];
  const rules: string[] = [];
  const shown = new Set<string>();
  const waiting: string[] = [];
  const inCheckout = (href: string) => posix.join(posix.dirname(page.source), href);

  const marked = new Marked(gfmHeadingId(), {
    extensions: [marks],
    renderer: {
      code: highlight,
      table(token) {
        return `<div class="table" tabindex="0">${Renderer.prototype.table.call(this, token)}</div>`;
      },
      strong({ text, tokens }) {
        const isNewRule = /^[A-Z]\d+$/.test(text) && !rules.includes(text);
        if (isNewRule) rules.push(text);
        return `<strong${isNewRule ? ` id="${text}"` : ""}>${this.parser.parseInline(tokens)}</strong>`;
      },
      image({ href, text }) {
        images.push(inCheckout(href));
        return `<img src="${escapeHtml(posix.basename(href))}" alt="${escapeHtml(text)}" />`;
      },
      link({ href, tokens }) {
        const text = this.parser.parseInline(tokens);
        const linkTo = (address: string) => `<a href="${escapeHtml(address)}">${text}</a>`;
        if (/^(https?:|#)/.test(href)) return linkTo(href);
        const [path, anchor] = inCheckout(href).split("#");
        const example = /^examples\/([\w-]+)\.json$/.exec(path)?.[1];
        if (example) {
          if (!shown.has(example)) waiting.push(example);
          shown.add(example);
          return linkTo(`../#example=${example}`);
        }
        // The site has no copy of the sources, so a link to one stays as its text.
        const target = PAGES.find(({ source }) => source === path);
        return target ? linkTo(`${target.name}.html${anchor ? `#${anchor}` : ""}`) : text;
      },
    },
  });

  const tokens = marked.lexer(marked.defaults.hooks?.preprocess(markdown) ?? markdown);
  const blocks = tokens.map((token) => {
    const html = marked.parser([token]);
    if (/^\[[^\]]*\]\(\.\.\/samples\/web_game\/\)$/.test(token.raw.trim())) return GAME;
    const examples = waiting.splice(0);
    // A table that lists many examples is an index, not an explanation.
    const live = examples.length > 2 ? [] : examples;
    const embeds = live.map(
      (name) =>
        `<aggroscope-inspector example="${name}" autoplay ${hasControls(name) ? 'class="controlled"' : "editable"}><a href="../#example=${name}">A live example</a> loads here. If this stays, reload the page.</aggroscope-inspector>\n`,
    );
    // The embed has the example's title and a link to it, so a paragraph with no more than that gives way.
    const givesWay = live.length > 0 && /^\[[^\]]*\]\([^)]*\)$/.test(token.raw.trim());
    return (givesWay ? "" : html) + embeds.join("");
  });
  const sections = getHeadingList().filter(({ level }) => level === 2);
  return { html: blocks.join(""), sections, images, rules };
}
