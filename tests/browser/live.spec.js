// A game on `aggroscope/managers`, with the inspector in the same page.
import { readFileSync } from "node:fs";
import { expect, test } from "./support/inspector.js";

test("the manual's game is played, and its inspector shows and checks it live", async ({ page }) => {
  await page.goto("manual/managers.html");
  const game = page.frameLocator("iframe.game");
  const inspector = game.locator("aggroscope-inspector");
  await inspector.scrollIntoViewIfNeeded();
  await expect(inspector.getByText("Live", { exact: true })).toBeVisible();
  const canvas = game.locator("#game canvas");
  const { width } = await canvas.boundingBox();
  await canvas.click({ position: { x: (390 * width) / 720, y: (290 * width) / 720 } });
  await expect(inspector.getByRole("button", { name: "No differences" })).toBeVisible();
  const saved = page.waitForEvent("download");
  await inspector.getByRole("button", { name: "Download the recording" }).click();
  const text = readFileSync(await (await saved).path(), "utf8");
  expect(text).toMatch(/^{"recording":1,"source":"Heist".*"name":"Guard 3".*"call":"Update"/s);
});

test("a live inspector drops its oldest lines, and says what the check had found in them", async ({
  page,
}) => {
  await page.goto("manual/embeds.html");
  await page.evaluate(async () => {
    await customElements.whenDefined("aggroscope-inspector");
    document.body.innerHTML = "<aggroscope-inspector live></aggroscope-inspector>";
    const listeners = new Set();
    const text = (...lines) => lines.map((line) => `${JSON.stringify({ t: window.t, ...line })}\n`).join("");
    window.t = 0;
    window.listeners = listeners;
    window.write = (line) => [...listeners].map((listener) => listener(text(line)));
    document.body.firstChild.recorder = {
      subscribe(listener) {
        listener(
          `{"recording":1}\n${text({ entity: 1, position: [0, 0] }, { entity: 2, position: [9, 0] })}`,
        );
        listeners.add(listener);
        return () => listeners.delete(listener);
      },
    };
  });
  await expect(page.getByText("No differences")).toBeVisible();
  await page.evaluate(() => write({ call: "AddAggro", args: [1, 2, 5, "CallToEat"], result: false }));
  await expect(page.getByText("1 difference")).toBeVisible();

  // Each line is a little over a tenth of the window.
  await page.evaluate(() => {
    for (t = 1; t <= 25; t++) write({ note: "x".repeat(410_000) });
  });
  await expect(page.getByText("at least 1 difference before")).toBeVisible();
  await expect(page.getByRole("slider", { name: "Step" })).toHaveAttribute("aria-valuenow", "15");
  expect(await page.evaluate(() => listeners.size)).toBe(2);
  await page.evaluate(() => document.body.replaceChildren());
  await expect.poll(() => page.evaluate(() => listeners.size)).toBe(0);
});
