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

const fetchedFiles = () => host.requests.flatMap((path) => path.match(/(?<=^\/deep\/down\/).*/) ?? []);

test("a cold link with Lua fetches at most 1.1 MB, gzipped", async ({ page, inspector }) => {
  await page.goto(host.site + LINK);
  await inspector.expectStep(7);
  await expect(inspector.panel("events")).toContainText("AttackedByOther");
  await expect(inspector.panel("details")).toContainText("Sora");
  await expect(inspector.canvas).toBeVisible();
  const sizes = fetchedFiles().map(
    (file) => gzipSync(readFileSync(new URL(file || "index.html", SITE))).length,
  );
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(1_100_000);
});

test.describe("when requests fail", () => {
  test.use({ expectedErrors: /503|404|module|MIME/i });

  /** Fails the first request that `isChosen` picks, and gives a function that tells whether there was one. */
  function failOnce(isChosen) {
    let hasFailed = false;
    host.statusOf = (file) => {
      if (hasFailed || !isChosen(file)) return 200;
      hasFailed = true;
      return 503;
    };
    return () => hasFailed;
  }

  const atStep7 = (page) => page.locator('[role="slider"][aria-valuenow="7"]').first();
  const reloadButton = (page) => page.getByRole("button", { name: "Reload the page" });

  /** The page has loaded. So if its placeholder is still there, it stays. */
  async function outcomeOf(page) {
    const placeholder = page.locator("#splash, main > p, :not(:defined)").filter({ hasText: FALLBACK });
    if ((await placeholder.or(reloadButton(page)).count()) > 0) return "advice";
    const blankPanels = await page.locator("[data-panel]:not([hidden]):empty").count();
    return blankPanels === 0 && (await atStep7(page).isVisible()) ? "whole" : "waiting";
  }

  for (const [what, address] of Object.entries({
    "the page": () => host.site + LINK,
    "an element": () => `${host.origin}/`,
    "a frame": () => `${host.site}embed.html${LINK}`,
  })) {
    const tag = what === "the page" ? "@firefox" : [];
    test(`${what} tries again or says what to do, whichever request fails`, { tag }, async ({ page }) => {
      test.slow();
      host.page = `<script type="module" src="${host.site}element.js"></script>
        <aggroscope-inspector link="${LINK}">${FALLBACK}</aggroscope-inspector>`;
      const outcome = (message) => expect.poll(() => outcomeOf(page), { message, intervals: [50] });
      await page.goto(address());
      await outcome().toBe("whole");
      const files = new Set(fetchedFiles().filter((file) => /\.(js|wasm)$/.test(file)));
      expect(files.size).toBeGreaterThan(5);

      for (const file of files) {
        const hasFailed = failOnce((asked) => asked === file);
        await page.reload();
        await expect.poll(hasFailed, { message: file, intervals: [20] }).toBe(true);
        await outcome(file).not.toBe("waiting");
      }
      await page.reload();
      await outcome().toBe("whole");
    });
  }

  test("an open tab does the same for each panel", async ({ page }) => {
    await page.goto(host.site + LINK);
    await expect(atStep7(page)).toBeVisible();
    for (const tab of await page.getByRole("tab", { selected: false }).allTextContents()) {
      const hasFailed = failOnce(() => true);
      await page.getByRole("tab", { name: tab }).click();
      await expect(page.locator("[data-panel]:not([hidden]):empty")).toHaveCount(0);
      expect(hasFailed(), tab).toBe(true);
    }
  });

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
