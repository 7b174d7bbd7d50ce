import { PANEL_IDS, type PanelId } from "../panels/registry.ts";
import { type Outcome, refusal } from "../session/problems.ts";
import type { Session } from "../session/session.ts";
import { readExample } from "../sources/examples.ts";
import { fetchScenario } from "../sources/fetch-scenario.ts";
import { openFetched, openLink, readNamed } from "../sources/links.ts";
import type { Theme } from "../theme/palette.ts";
import { type Host, wordsOf } from "./host.ts";

const DEFAULT_PANELS: PanelId[] = ["world", "timeline"];

export function panelsOf(element: Element): PanelId[] {
  const words = wordsOf(element, "panels");
  if (words.includes("all")) return PANEL_IDS;
  const known = words.filter((word): word is PanelId => PANEL_IDS.includes(word as PanelId));
  if (known.length < words.length) {
    console.warn(
      `aggroscope-inspector: panels="${words.join(" ")}" should name only ${PANEL_IDS.join(", ")}.`,
    );
  }
  return known.length > 0 ? [...new Set(known)] : DEFAULT_PANELS;
}

export function themeOf(element: Element): Theme | "auto" {
  const [theme] = wordsOf(element, "theme");
  return theme === "light" || theme === "dark" ? theme : "auto";
}

/** The JSON in a child script or code block. Highlighters end lines with `<br>`, and a comment needs its end. */
function inlineText(element: Element): string | null {
  const child =
    element.querySelector('script[type="application/json"]') ?? element.querySelector("pre code, pre, code");
  const copy = child?.cloneNode(true) as Element | undefined;
  for (const lineBreak of copy?.querySelectorAll("br") ?? []) lineBreak.replaceWith("\n");
  return copy?.textContent ?? null;
}

/** Until then the element's children may be only half there. */
function documentParsed(): Promise<unknown> {
  if (document.readyState !== "loading") return Promise.resolve();
  return new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
}

/** The whole address of the file that the element shows, if it fetched one. */
export function addressOf(element: Host): string | null {
  const named = element.getAttribute("src")?.trim() || readNamed(element.getAttribute("link") ?? "").src;
  return named && element.scenario == null ? new URL(named, document.baseURI).href : null;
}

/** Opens the first of the element's sources that it has. */
export async function openSource(element: Host, session: Session): Promise<Outcome> {
  try {
    if (element.scenario != null) return await session.open(element.scenario);
    const [src, example, link] = ["src", "example", "link"].map((name) => element.getAttribute(name)?.trim());
    if (src) return await openFetched(session, await fetchScenario(src), src);
    if (example) return await session.open(await readExample(example.replace(/\.json$/, "")));
    if (link) return await openLink(session, link);
    await documentParsed();
    const text = inlineText(element);
    if (text !== null) return await openFetched(session, new TextEncoder().encode(text));
    throw new Error("Give the element a src, an example, a link, a scenario property, or a child with JSON.");
  } catch (error) {
    return refusal(error);
  }
}
