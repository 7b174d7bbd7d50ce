import { readdirSync, readFileSync } from "node:fs";
import { CHASE, expect, InspectorPage, test } from "./support/inspector.js";

const examples = new URL("../../examples/", import.meta.url);
const readExample = (file) => JSON.parse(readFileSync(new URL(file, examples), "utf8"));

test("an example is playing, with a sentence on what to watch", { tag: "@firefox" }, async ({
  page,
  inspector,
  baseURL,
}) => {
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto("./");
  await expect(page.locator(".guide-text [aria-live]")).toHaveText(
    readExample("house-chase.json").guide[0].text,
  );
  await expect.poll(() => inspector.step()).toBeGreaterThan(10);
  expect(requests.filter((url) => !url.replace("blob:", "").startsWith(baseURL))).toEqual([]);

  await inspector.button("Unofficial").click();
  await expect(page.getByRole("dialog")).toContainText("never been run against the game");
});

test("pause, click, provoke, go back and share", { tag: "@firefox" }, async ({ inspector, browser }) => {
  // So long that it cannot end before it is paused, however slow the machine is.
  await inspector.open({ ...CHASE, steps: 30_000 });
  await inspector.button("Play").click();
  await expect.poll(() => inspector.step()).toBeGreaterThan(5);
  await inspector.button("Pause").click();
  await inspector.button("To the start").click();
  await inspector.expectStep(0);

  await inspector.click([-500, 0]);
  await inspector.expectSelected("Mina");
  await expect(inspector.panel("details")).toContainText("AttackedByOther");
  await inspector.drag([0, 300], [-500, 0]);
  await inspector.expectEdit("AddAggro");
  await inspector.button("A step forward").click();
  await inspector.expectStep(1);

  const fresh = await browser.newContext();
  const other = new InspectorPage(await fresh.newPage());
  await other.page.goto(await inspector.link());
  await other.expectStep(1);
  await other.expectSelected("Sora");
  expect(await other.state()).toEqual(await inspector.state());
  await fresh.close();
});

test("nothing moves by itself for those who ask for less motion", async ({ page, inspector }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto("./");
  await inspector.expectTitle(readExample("house-chase.json").title);
  await expect(inspector.button("Play")).toBeVisible();
  await inspector.expectStep(0);
});

test("the gallery offers every example, and the browser's Back returns", async ({ page, inspector }) => {
  await inspector.open(CHASE, { step: 12 });
  await page.getByRole("button", { name: "Gallery" }).click();
  for (const file of readdirSync(examples).filter((name) => name.endsWith(".json"))) {
    await expect(page.getByRole("dialog")).toContainText(readExample(file).description);
  }
  await page.getByRole("button", { name: "A target switch" }).click();
  await inspector.expectTitle("A target switch");
  await expect(page).toHaveURL(/#example=target-switch$/);
  await expect.poll(() => inspector.step()).toBeGreaterThan(0);

  await page.goBack();
  await inspector.expectTitle("Chase");
  await inspector.expectStep(12);
});

test("the choice of theme outlasts a reload", async ({ page, inspector }) => {
  await inspector.open(CHASE);
  await expect(page.locator(".inspector")).toHaveCSS("color-scheme", "light");
  await inspector.button("More").click();
  await inspector.button("Dark").click();
  await page.reload();
  await expect(page.locator(".inspector")).toHaveCSS("color-scheme", "dark");
});
