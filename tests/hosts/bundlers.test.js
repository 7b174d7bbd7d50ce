// Every entry point of the npm package, in a page that each bundler makes with no configuration for it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { chromium, expect } from "@playwright/test";
import { chromiumOptions } from "../browser/support/browsers.js";
import { Project, shove } from "../package/project.js";

const VITES = [5, 6, 7, 8];
const game = await Project.withTarball("bundlers-");
const tools = [
  ...VITES.map((major) => `vite${major}@npm:vite@${major}`),
  "webpack@5",
  "webpack-cli@6",
  "esbuild",
];
await game.succeed("npm", ["install", "--no-audit", "--no-fund", "--legacy-peer-deps", ...tools]);

const html = (script) => `<!doctype html><title></title><link rel="icon" href="data:,">
  <aggroscope-inspector live></aggroscope-inspector><script type="module" src="${script}"></script>`;
game.write("index.html", html("/src/index.js"));
game.write(
  "src/index.js",
  `import { createSimulation } from "aggroscope";
   import "aggroscope/element";
   import { loadManagers } from "aggroscope/managers";
   Promise.all([createSimulation(${JSON.stringify(shove)}), loadManagers()]).then(([sim, { AggroManager, Recorder }]) => {
     const aggro = new AggroManager({ now: () => 0, locate: (id) => [id, 0], startChase() {}, endChase: () => true, fireArrival() {} });
     aggro.AddAggro(1, 2, 50, "ItemStolen");
     document.querySelector("aggroscope-inspector").recorder = new Recorder(aggro);
     document.title = sim.aggro.GetTopTarget("Mina") + " " + aggro.GetTopEntry(1).Total;
   });`,
);

const browser = await chromium.launch(chromiumOptions);
after(() => browser.close());

async function expectToWork(address) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", ({ message }) => errors.push(message));
  await page.goto(address);
  try {
    await expect(page).toHaveTitle("Jun 50", { timeout: 60_000 });
    await expect(page.getByText("No differences")).toBeVisible({ timeout: 60_000 });
  } finally {
    await page.close();
    assert.deepEqual(errors, []);
  }
}

async function expectFolderToWork(folder) {
  const types = { ".html": "text/html", ".js": "text/javascript" };
  const server = createServer(({ url }, response) => {
    const file = game.path(join(folder, url === "/" ? "index.html" : url));
    if (!existsSync(file)) return response.writeHead(404).end();
    response.writeHead(200, { "content-type": types[extname(file)] ?? "" }).end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  await expectToWork(`http://127.0.0.1:${server.address().port}/`).finally(() => server.close());
}

for (const major of VITES) {
  const vite = `node_modules/vite${major}/bin/vite.js`;

  test(`Vite ${major}'s dev server`, async (t) => {
    const words = [vite, "--force", "--host", "127.0.0.1", "--port", `${8570 + major}`];
    const env = { ...process.env, NO_COLOR: "1" };
    const server = spawn(process.execPath, words, {
      cwd: game.folder,
      env,
      stdio: ["pipe", "pipe", "inherit"],
    });
    const ended = once(server, "exit");
    t.after(() => server.kill() && ended);
    for await (const said of server.stdout.iterator({ destroyOnReturn: false })) {
      const address = `${said}`.match(/http:\S+/)?.[0];
      if (address) return expectToWork(address);
    }
    assert.fail("The server did not start.");
  });

  test(`Vite ${major}'s build`, async () => {
    await game.succeed(process.execPath, [vite, "build", "--outDir", `vite${major}`]);
    await expectFolderToWork(`vite${major}`);
  });
}

test("webpack", async () => {
  await game.succeed("npx", [
    "webpack",
    "--mode",
    "production",
    "--no-optimization-minimize",
    "--output-path",
    "webpack",
  ]);
  game.write("webpack/index.html", html("main.js"));
  await expectFolderToWork("webpack");
});

test("esbuild", async () => {
  await game.succeed("npx", [
    "esbuild",
    "src/index.js",
    "--bundle",
    "--format=esm",
    "--splitting",
    "--outdir=esbuild",
  ]);
  game.write("esbuild/index.html", html("index.js"));
  await expectFolderToWork("esbuild");
});
