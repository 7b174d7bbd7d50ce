import { CHASE, expect, test } from "./support/inspector.js";

test("the manual's search is fetched when first used, and works by keyboard", async ({ page }) => {
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.goto("manual/limits.html");
  await expect(page.getByRole("searchbox")).toBeVisible();
  expect(fetched.filter((address) => address.endsWith("search.json"))).toEqual([]);

  await page.keyboard.press("/");
  await page.keyboard.type("xylophone");
  await expect(page.getByRole("status")).toHaveText("No results");
  await page.getByRole("searchbox").fill("a13");
  await expect(page.locator("search a").first()).toContainText("A13");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page.locator(":target")).toHaveText("A13");
});

test("a rule that Why? cites leads to that rule in the manual", async ({ inspector, page }) => {
  await inspector.open(CHASE, { step: 95, selected: "Mina" });
  const link = page.getByRole("link", { name: /^Rule \w+ in the manual$/ }).first();
  const code = await link.textContent();
  await page.goto(await link.getAttribute("href"));
  await expect(page.locator(":target")).toHaveText(code);
});
