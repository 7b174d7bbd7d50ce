import type { Page } from "./contents.ts";

/** What the search can find: a section of a page, or one rule. */
export interface Passage {
  href: string;
  page: string;
  title: string;
  text: string;
}

const SIGNS: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"' };

function textOf(html: string): string {
  return html
    .replace(/<(aggroscope-inspector|abbr).*?<\/\1>/g, "")
    .replace(/<\/?(a|code|em|span|strong)\b[^>]*>/g, "")
    .replace(/<[^>]*>/g, " ")
    .replace(/&(?:#(\d+)|#x(\w+)|(\w+));/g, (whole, decimal, hex, name) =>
      name
        ? (SIGNS[name] ?? whole)
        : String.fromCodePoint(decimal ? Number(decimal) : Number.parseInt(hex, 16)),
    )
    .replace(/\s+/g, " ")
    .trim();
}

/** Cuts a page's HTML at each heading and each rule. */
export function passagesOf(page: Page, html: string): Passage[] {
  const starts = [...html.matchAll(/<(h[1-4]|strong) id="([^"]+)"[^>]*>(.*?)<\/\1>/g)];
  return starts.map(({ 0: tag, 2: id, 3: title, index }, at) => ({
    href: `${page.name}.html#${id}`,
    page: page.label,
    title: textOf(title),
    text: textOf(html.slice(index + tag.length, starts[at + 1]?.index)),
  }));
}
