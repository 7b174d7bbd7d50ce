// The search box of every page of the manual. The library and the text are fetched when it is first used.
import type MiniSearch from "minisearch";
import type { SearchResult } from "minisearch";
import type { Passage } from "./passages.ts";

const MAX_RESULTS = 8;
const EXCERPT = { before: 40, length: 150 };

const form = document.querySelector("search") as HTMLElement;
const input = form.querySelector("input") as HTMLInputElement;
const list = form.querySelector("ul") as HTMLUListElement;
const status = form.querySelector("p") as HTMLParagraphElement;

let index: Promise<MiniSearch<Passage>> | undefined;

async function buildIndex(): Promise<MiniSearch<Passage>> {
  const [{ default: Search }, response] = await Promise.all([import("minisearch"), fetch("search.json")]);
  const built = new Search<Passage>({
    idField: "href",
    fields: ["title", "text"],
    storeFields: ["page", "title", "text"],
    tokenize: (text) => text.split(/[^\p{L}\p{N}]+/u),
    // "Leash" also finds OriginLeashDistance.
    processTerm: (term) =>
      [...new Set([term, ...term.split(/(?<=[a-z])(?=[A-Z])/)])].map((word) => word.toLowerCase()),
    searchOptions: {
      processTerm: (term) => term.toLowerCase(),
      boost: { title: 4 },
      prefix: true,
      fuzzy: (term) => term.length > 5 && 1,
      combineWith: "AND",
    },
  });
  built.addAll(await response.json());
  return built;
}

function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** The text round the first word that was found, with every such word marked. */
function excerptOf({ text, terms }: SearchResult): HTMLElement {
  const words = new RegExp(`(${terms.sort((a, b) => b.length - a.length).join("|")})`, "iu");
  const start = text.lastIndexOf(" ", text.search(words) - EXCERPT.before) + 1;
  const end = text.indexOf(" ", start + EXCERPT.length);
  const parts: string[] = (end < 0 ? text.slice(start) : `${text.slice(start, end)}…`).split(words);
  return element(
    "small",
    start > 0 ? "…" : "",
    ...parts.map((part, at) => (at % 2 ? element("mark", part) : part)),
  );
}

function rowOf(result: SearchResult): HTMLElement {
  const link = element(
    "a",
    element("strong", result.title),
    " ",
    element("span", result.page),
    excerptOf(result),
  );
  link.setAttribute("href", result.id);
  return element("li", link);
}

async function search(): Promise<void> {
  index ??= buildIndex();
  try {
    const built = await index;
    const query = input.value.trim();
    const results = built.search(query).slice(0, MAX_RESULTS);
    list.replaceChildren(...results.map(rowOf));
    const found = results.length === 1 ? "1 result" : `${results.length || "No"} results`;
    status.textContent = query && found;
  } catch {
    index = undefined;
    status.textContent = "The search could not be fetched. Try again, or reload the page.";
  }
}

function clear(): void {
  input.value = status.textContent = "";
  list.replaceChildren();
}

input.addEventListener("focus", search);
input.addEventListener("input", search);
list.addEventListener("click", () => setTimeout(clear));
form.addEventListener("keydown", (event) => {
  const stops = [input, ...list.querySelectorAll("a")];
  const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (move) stops.at((stops.indexOf(event.target as HTMLInputElement) + move) % stops.length)?.focus();
  else if (event.key === "Enter" && event.target === input) stops[1]?.click();
  else if (event.key === "Escape") {
    clear();
    input.focus();
  } else return;
  event.preventDefault();
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target !== document.body) return;
  event.preventDefault();
  input.focus();
});
form.hidden = false;
