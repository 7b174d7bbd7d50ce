import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { CHASE } from "./inspector.js";

export const SITE = new URL("../../../build/site/", import.meta.url);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * Serves the site under /deep/down/ as a CDN would, and a host page of the test's own at /. It does not know the type
 * of a WASM file. `statusOf` may give a file of the site another status than 200.
 */
export async function serve() {
  const server = { page: "", headers: {}, requests: [], statusOf: () => 200 };
  const http = createServer(({ url }, response) => {
    const path = new URL(url, "http://host").pathname;
    server.requests.push(path);
    if (path === "/")
      return response.writeHead(200, { "content-type": "text/html", ...server.headers }).end(server.page);
    if (path === "/chase.json") return response.end(JSON.stringify(CHASE));
    if (!path.startsWith("/deep/down/")) return response.writeHead(204).end();
    const file = path.slice("/deep/down/".length) || "index.html";
    const status = server.statusOf(file);
    const headers = {
      "content-type": TYPES[extname(file)] ?? "application/octet-stream",
      "access-control-allow-origin": "*",
    };
    response.writeHead(status, headers).end(status === 200 ? readFileSync(new URL(file, SITE)) : "");
  });
  await new Promise((listening) => http.listen(0, "127.0.0.1", listening));
  const origin = `http://127.0.0.1:${http.address().port}`;
  return Object.assign(server, {
    origin,
    site: `${origin}/deep/down/`,
    close: () => http.close().closeAllConnections(),
  });
}
