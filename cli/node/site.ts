import { readFile } from "node:fs/promises";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { extname } from "node:path";
import { listFiles } from "./files.ts";
import { type FollowedFile, streamGrowingFile } from "./follow.ts";
import type { LiveFeed } from "./live.ts";

const TYPES: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webp": "image/webp",
  ".woff2": "font/woff2",
};

/** Tells the page where to listen for saved files. */
const LIVE_TAG = '<meta name="aggroscope-live" content="live">';

/** Tells the page where to read the recording. */
const FOLLOW_TAG = '<meta name="aggroscope-follow" content="recording">';

/** Guards against DNS rebinding: another site could point its own name at loopback, and then read the mod. */
function isForLoopback(request: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(request.headers.host ?? "");
}

function addressOf(request: IncomingMessage): string | undefined {
  try {
    return decodeURIComponent((request.url ?? "").replace(/\?.*/, "")).replace(/\/$/, "/index.html");
  } catch {
    return undefined;
  }
}

function reply(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { "Content-Type": "text/plain; charset=utf-8" }).end(`${text}\n`);
}

export function siteListener(folder: string, feed?: LiveFeed, followed?: FollowedFile): RequestListener {
  // A request only ever picks from this list, so no path can lead out of it.
  const site = new Map(listFiles(folder, ""));
  const tag = feed ? LIVE_TAG : followed && FOLLOW_TAG;
  return async (request, response) => {
    response.setHeader("X-Content-Type-Options", "nosniff").setHeader("Cache-Control", "no-cache");
    if (!isForLoopback(request)) return reply(response, 403, "Only 127.0.0.1 and localhost are served.");
    if (request.method !== "GET" && request.method !== "HEAD") {
      return reply(response.setHeader("Allow", "GET, HEAD"), 405, "The site can only be read.");
    }
    const address = addressOf(request);
    if (address === undefined) return reply(response, 404, "This address is not well formed.");
    if (feed && address === "/live") return feed.subscribe(response);
    if (followed && address === "/recording") return streamGrowingFile(followed.path, response);
    if (followed && address === "/recording.json")
      return void response.writeHead(200, { "Content-Type": TYPES[".json"] }).end(followed.description);
    if (site.has(`${address}/index.html`)) {
      return reply(response.setHeader("Location", encodeURI(`${address}/`)), 302, "This is a folder.");
    }
    const path = site.get(address);
    const bytes = path && (await readFile(path).catch(() => undefined));
    if (!bytes) return reply(response, 404, "There is no such page.");
    response.writeHead(200, { "Content-Type": TYPES[extname(address)] ?? "application/octet-stream" });
    response.end(tag && address === "/index.html" ? `${bytes}`.replace("</head>", `${tag}$&`) : bytes);
  };
}
