// The inspector in Chromium with no GPU, served from build/site/.
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { loadEngine } from "aggroscope";
import { chromium } from "playwright-core";
import { preview } from "vite";
import { chromiumOptions } from "../browser/support/browsers.js";
import { packLink } from "../browser/support/links.js";

const GAME_DAY = 86_400;
const SEEKS = 60;
const LOADS = 5;

async function withPage(fragment, measure) {
  const root = fileURLToPath(new URL("../../web", import.meta.url));
  const server = await preview({ root, logLevel: "silent", preview: { host: "127.0.0.1", port: 0 } });
  const browser = await chromium.launch(chromiumOptions);
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    page.setDefaultTimeout(240_000);
    await page.goto(server.resolvedUrls.local[0] + fragment);
    await page.locator('[data-panel="timeline"]', { hasText: /\d\d:\d\d/ }).waitFor();
    return await measure(page, page.getByRole("slider", { name: "Step" }));
  } finally {
    await browser.close();
    await server.close();
  }
}

/** In the page: plays to the end, counting the browser's frames. */
function watchPlayback(scrubber) {
  const steps = Number(scrubber.ariaValueMax);
  const began = performance.now();
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: " " }));
  const shown = new Set();
  let frames = 0;
  return new Promise((resolve) => {
    requestAnimationFrame(function frame() {
      frames++;
      shown.add(scrubber.ariaValueNow);
      if (Number(scrubber.ariaValueNow) < steps) requestAnimationFrame(frame);
      else resolve({ steps, frames, shown: shown.size - 1, seconds: (performance.now() - began) / 1000 });
    });
  });
}

/** In the page: the time from a press on the scrubber until the step it asked for has come. */
function timeNextSeek(scrubber) {
  let began;
  scrubber.addEventListener("pointerdown", () => (began = performance.now()), { once: true, capture: true });
  window.seekTime = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (scrubber.ariaBusy === "true") return;
      observer.disconnect();
      resolve(performance.now() - began);
    });
    observer.observe(scrubber, { attributeFilter: ["aria-busy"] });
  });
}

async function riot(_, scrubber) {
  const { steps, frames, shown, seconds } = await scrubber.evaluate(watchPlayback);
  return [
    { what: "steps a second, to the nearest", value: Math.round(steps / seconds), unit: "/s", atLeast: 30 },
    { what: "frames a second", value: frames / seconds, unit: "/s", atLeast: 30 },
    { what: "steps that got a frame of their own", value: (100 * shown) / steps, unit: "%" },
  ];
}

/** Everyone wanders, and every game hour each of 900 is set on one of the other 100. */
const busyDay = {
  steps: GAME_DAY,
  entities: [
    { name: "Walker", count: 900, spread: 8000, wander: 1500 },
    { name: "Rowdy", count: 100, spread: 8000, wander: 1500 },
  ],
  calls: Array.from({ length: 24 }, (_, hour) => ({
    step: hour * 3600,
    call: "AddAggro",
    args: ["Walker*", "Rowdy*", 60, "AttackedByOther"],
  })),
};

async function seeksInADay(page, scrubber) {
  await page.locator(`[role="slider"][aria-valuenow="${GAME_DAY}"]`).waitFor();
  return seeks(page, scrubber);
}

async function seeks(page, scrubber) {
  const { x, y, width } = await scrubber.boundingBox();
  const times = [];
  for (let seek = 1; seek <= SEEKS; seek++) {
    await scrubber.evaluate(timeNextSeek);
    await page.mouse.click(x + width * ((seek * 0.618034) % 1), y + 30);
    times.push(await page.evaluate(() => window.seekTime));
  }
  times.sort((a, b) => a - b);
  return [
    { what: `median of ${SEEKS} clicks on the scrubber`, value: times[SEEKS / 2], unit: "ms" },
    { what: "slowest", value: times.at(-1), unit: "ms", atMost: 100 },
  ];
}

/** 200 who are all placed at every step, of whom 180 are provoked every ten game minutes. */
const busyHour = {
  title: "A busy hour",
  steps: 3600,
  entities: busyDay.entities.map((crowd) => ({ ...crowd, count: crowd.count / 5 })),
  calls: busyDay.calls
    .slice(0, 6)
    .map((call, index) => ({ ...call, step: index * 600, args: call.args.with(2, 20) })),
};

async function recordedHour(page, scrubber) {
  const folder = mkdtempSync(join(tmpdir(), "aggroscope-"));
  const [path, text] = [join(folder, "hour.jsonl"), (await loadEngine()).record(busyHour)];
  try {
    writeFileSync(path, text);
    await page.getByRole("button", { name: "File", exact: true }).click();
    const opening = page.getByRole("button", { name: "Open a recording" }).click();
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), opening]);
    const began = performance.now();
    await chooser.setFiles(path);
    await page.getByText("No differences").waitFor();
    await page.locator('[role="slider"][aria-valuemax="3600"]').waitFor();
    const seconds = (performance.now() - began) / 1000;
    return [
      { what: "the recording", value: text.length / 1e6, unit: "MB" },
      { what: "opening it, checked and played through", value: seconds, unit: "s", atMost: 3 },
      ...(await seeks(page, scrubber)),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Rooms of 5 m, each with a doorway in two of its walls. That makes 4 segments a room. */
function manyRooms(side) {
  const walls = Array.from({ length: side * side }, (_, room) => {
    const [x, y] = [(room % side) * 500, Math.floor(room / side) * 500];
    const at = (right, up) => [x + right, y + up];
    return [
      [at(0, 180), at(0, 0), at(180, 0)],
      [at(320, 0), at(500, 0)],
      [at(0, 320), at(0, 500)],
    ];
  });
  return { walls: walls.flat().map((points) => ({ points })) };
}

/** One cell in five is solid, in no regular pattern. */
function manyCells(side) {
  let state = 1;
  const cell = () => {
    state = (state * 48271) % 2147483647;
    return state % 5 === 0 ? "#" : ".";
  };
  const rows = Array.from({ length: side }, () => Array.from({ length: side }, cell).join(""));
  return { grid: { origin: [0, side * 100], rows } };
}

/** Each link is opened until its first step shows, in which a walker finds its path across the whole plan. */
async function largePlans(page) {
  const plans = { "5,184 segments": manyRooms(36), "a grid of 256 by 256": manyCells(256) };
  const figures = [];
  for (const [title, plan] of Object.entries(plans)) {
    const step = figures.length + 1;
    const calls = [{ call: "WalkTo", args: ["Mina", plan.grid ? [25_700, 25_700] : [17_750, 17_750]] }];
    const scenario = {
      title,
      plan,
      steps: step,
      entities: [{ name: "Mina", position: [-100, -100] }],
      calls,
    };
    const link = packLink({ scenario, view: { step } });
    const began = performance.now();
    await page.evaluate((fragment) => (location.hash = fragment), link);
    await page.locator(`[role="slider"][aria-valuenow="${step}"][aria-valuemax="${step}"]`).waitFor();
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn))));
    figures.push({ what: title, value: (performance.now() - began) / 1000, unit: "s", atMost: 1 });
  }
  return figures;
}

/** Serves the site gzipped, as a static host does. */
async function serveGzipped() {
  const site = new URL("../../build/site/", import.meta.url);
  const types = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };
  const files = readdirSync(site, { recursive: true }).filter((file) => /\.(html|js|svg|wasm)$/.test(file));
  const packed = new Map(files.map((file) => [`/${file}`, gzipSync(readFileSync(new URL(file, site)))]));
  const server = createServer(({ url }, response) => {
    const body = packed.get(url) ?? gzipSync("");
    server.sent += body.length;
    const type = types[extname(url)] ?? "application/wasm";
    response.writeHead(200, { "content-type": type, "content-encoding": "gzip" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(server, { sent: 0 });
}

/** In the page, from its start: notes when the world first shows a step. */
function timeFirstFrame() {
  window.firstFrame = new Promise((resolve) => {
    requestAnimationFrame(function look() {
      const root = document.querySelector("body > div")?.shadowRoot;
      const isShown = root?.querySelector('[aria-valuenow="40"]') && root.querySelector(".world canvas");
      if (isShown) resolve(performance.now());
      else requestAnimationFrame(look);
    });
  });
}

/** Each load has a browser of its own, so nothing is cached or compiled. */
async function coldLink() {
  const scenario = JSON.parse(readFileSync(new URL("../../examples/lua-override.json", import.meta.url)));
  const server = await serveGzipped();
  const address = `http://127.0.0.1:${server.address().port}/index.html${packLink({ scenario, view: { step: 40 } })}`;
  const times = [];
  for (let load = 0; load < LOADS; load++) {
    const browser = await chromium.launch(chromiumOptions);
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const devTools = await page.context().newCDPSession(page);
    const line = { offline: false, latency: 50, downloadThroughput: 10e6 / 8, uploadThroughput: -1 };
    await devTools.send("Network.enable");
    await devTools.send("Network.emulateNetworkConditions", line);
    await page.addInitScript(timeFirstFrame);
    await page.goto(address);
    times.push(await page.evaluate(() => window.firstFrame));
    await page.waitForLoadState("networkidle");
    await browser.close();
  }
  server.close();
  const median = times.sort((a, b) => a - b)[LOADS >> 1];
  return [
    { what: `its first frame, median of ${LOADS}`, value: median / 1000, unit: "s", atMost: 1.5 },
    { what: "all that it fetches, gzipped", value: server.sent / LOADS / 1000, unit: "KB", atMost: 1100 },
  ];
}

export const rows = {
  "Browser: the riot of 10,000": () => withPage("#example=riot", riot),
  "Browser: seeking in a played game day of 1,000": () =>
    withPage(packLink({ scenario: busyDay, view: { step: GAME_DAY } }), seeksInADay),
  "Browser: a recording of a game hour of 200": () => withPage("", recordedHour),
  "Browser: opening a large plan": () => withPage(packLink({ scenario: { steps: 10 } }), largePlans),
  "Browser: a cold link with Lua, at 10 Mbit/s and 50 ms": coldLink,
};
