// No failed request leaves a blank: it is tried again, or the page says what to do.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { SITE, serve } from "./support/host.js";
import { expect, test } from "./support/inspector.js";
import { packLink } from "./support/links.js";
import { MODDED } from "./support/panels.js";

const LINK = packLink({ scenario: MODDED, view: { step: 7 } });
const FALLBACK = "If this stays, reload the page.";

let host;
test.beforeEach(async () => {
  host = await serve();
});
test.afterEach(() => host.close());

// The goal is 1.1 MB, and `./run bench cold` reports it as missed. This keeps the gap from growing.
test("a cold link with Lua fetches at most 1.26 MB, gzipped", async ({ page, inspector }) => {
  await page.goto(host.site + LINK);
  await inspector.expectStep(7);
  await expect(inspector.panel("events")).toContainText("AttackedByOther");
  await expect(inspector.panel("details")).toContainText("Sora");
  await expect(inspector.canvas).toBeVisible();
  const files = host.requests.flatMap((path) => path.match(/(?<=^\/deep\/down\/).*/) ?? []);
  const sizes = files.map((file) => gzipSync(readFileSync(new URL(file || "index.html", SITE))).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(1_260_000);
});

test.describe("when requests fail", () => {
  test.use({ expectedErrors: /503|404|module|MIME/i });

  /** Each script and the engine fail the first time that they are asked for. */
  function failEachOnce() {
    const failed = new Set();
    host.statusOf = (file) =>
      !/\.(js|wasm)$/.test(file) || failed.has(file) || !failed.add(file) ? 200 : 503;
    return failed;
  }

  /** Reloads for as long as the page says to, and for no other reason. */
  async function followAdvice(page, goal, reloads = 0) {
    const placeholder = page.locator("#splash, main > p, :not(:defined)").filter({ hasText: FALLBACK });
    const advice = placeholder.or(page.getByRole("button", { name: "Reload the page" }));
    await expect(goal.or(advice).first()).toBeVisible();
    if (await goal.isVisible()) return;
    expect(reloads).toBeLessThan(10);
    await page.reload();
    await followAdvice(page, goal, reloads + 1);
  }

  const atStep7 = (page) => page.locator('[role="slider"][aria-valuenow="7"]').first();

  for (const [what, address] of Object.entries({
    "the page": () => host.site + LINK,
    "an element": () => `${host.origin}/`,
    "a frame": () => `${host.site}embed.html${LINK}`,
  })) {
    const tag = what === "a frame" ? [] : "@firefox";
    test(`${what} gets past a failure of each of its requests`, { tag }, async ({ page }) => {
      host.page = `<script type="module" src="${host.site}element.js"></script>
        <aggroscope-inspector link="${LINK}">${FALLBACK}</aggroscope-inspector>`;
      const failed = failEachOnce();
      await page.goto(address());
      await followAdvice(page, atStep7(page));
      expect([...failed].filter((file) => file.endsWith(".wasm"))).toHaveLength(1);
    });
  }

  test("one press brings the engine to every element, and an open tab outlives a deployment", async ({
    page,
  }) => {
    const element = `<aggroscope-inspector link="${LINK}" panels="timeline graph plot" style="height: 400px"></aggroscope-inspector>`;
    host.page = `<script type="module" src="${host.site}element.js"></script>${element}${element}`;
    host.statusOf = (file) => (file.endsWith(".wasm") ? 503 : 200);
    await page.goto(`${host.origin}/`);
    await expect(page.getByText("HTTP 503")).toHaveCount(2);
    host.statusOf = () => 200;
    await page.getByRole("button", { name: "Try again" }).first().click();
    await expect(page.locator('[role="slider"][aria-valuenow="7"]')).toHaveCount(2);

    await page.goto(host.site + LINK);
    await expect(atStep7(page)).toBeVisible();
    host.statusOf = (file) => (file.startsWith("assets/") ? 404 : 200);
    await page.getByRole("tab", { name: "Pseudo" }).click();
    const panel = page.locator('[data-panel="pseudo"]');
    await expect(panel).toContainText("the site may have changed");
    host.statusOf = () => 200;
    await Promise.all([
      page.waitForEvent("load"),
      panel.getByRole("button", { name: "Reload the page" }).click(),
    ]);
    await expect(atStep7(page)).toBeVisible();
  });
});
