import { readFileSync } from "node:fs";
import { CHASE, expect, InspectorPage, test } from "./support/inspector.js";
import { packLink } from "./support/links.js";

test("a link opens in a fresh browser at the same step, selection and hash, Lua included", async ({
  page,
  inspector,
  browser,
}) => {
  await page.goto("./#example=lua-override");
  await inspector.expectTitle("A Lua override");
  for (const key of ["n", "Shift+ArrowRight", "Shift+ArrowRight", "+"]) await page.keyboard.press(key);
  await inspector.expectStep(60);
  const before = await inspector.state();
  expect(Object.keys(before.scenario.files)).not.toEqual([]);

  const fresh = await browser.newContext();
  const other = new InspectorPage(await fresh.newPage());
  await other.page.goto(await inspector.link());
  await other.expectStep(60);
  await other.expectSelected(before.view.selected);
  await expect(other.button("Play")).toBeVisible();
  expect(await other.state()).toEqual(before);
  await expect(other.messages).toBeEmpty();
  await fresh.close();
});

test("a link says when this version replays it differently", async ({ page, inspector }) => {
  const made = { version: "0.0.1", hash: "0123456789abcdef" };
  await page.goto(`./${packLink({ scenario: CHASE, view: { step: 20 }, made })}`);
  await expect(inspector.messages).toContainText(
    "replays the link differently from the one that made it (0.0.1)",
  );
  await inspector.expectStep(20);
});

test("a link that cannot be used says why, and leaves what is open", async ({ page, inspector }) => {
  await inspector.open(CHASE);
  const causes = {
    [packLink({ scenario: CHASE }).slice(0, -30)]: /cut short/,
    "#v2.AAAA": /newer/,
    "#example=brawls": /no example "brawls"/,
    "#src=data:,{}": /not an http or https address/,
  };
  for (const [fragment, cause] of Object.entries(causes)) {
    await page.goto(`./${fragment}`);
    await expect(inspector.messages).toContainText(cause);
    await inspector.expectTitle("Chase");
  }
});

test("a camera that makes no sense is left out", async ({ inspector }) => {
  await inspector.open(CHASE, { camera: { x: "left", y: 0, span: 0 }, selected: "Nobody" });
  expect((await inspector.state()).view.camera).toBeUndefined();
});

test("#src fetches a scenario without credentials", async ({ page, context, inspector, baseURL }) => {
  await context.addCookies([{ name: "secret", value: "1", url: baseURL }]);
  await page.route("**/my%20chase.json", (route) => route.fulfill({ json: CHASE }));
  const request = page.waitForRequest("**/my%20chase.json");
  await page.goto(`./#src=${encodeURIComponent(`${baseURL}my chase.json`)}`);
  await inspector.expectTitle("Chase");
  expect(await (await request).allHeaders()).not.toHaveProperty("cookie");
});

test("the share dialog copies the link, warns of a long one and gives the file", async ({
  page,
  context,
  inspector,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const noise = Array.from({ length: 900 }, (_, n) => ((n * 2654435761) % 99991).toString(36)).join("");
  await inspector.open({ ...CHASE, files: { "sandbox/setup.lua": `-- ${noise}` } });
  await inspector.button("Share").click();
  const dialog = page.getByRole("dialog");
  const link = await dialog.getByRole("textbox", { name: "Link" }).inputValue();
  await expect(dialog).toContainText(`${link.length.toLocaleString("en")} characters`);
  await expect(dialog).toContainText("Send the page or the file instead");
  await expect(dialog).toContainText("the mod's source");
  expect(await dialog.getByRole("textbox", { name: "Frame" }).inputValue()).toContain(
    link.replace("#", "embed.html#"),
  );
  await inspector.button("Copy Link").click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);

  const download = page.waitForEvent("download");
  await inspector.button("Download").click();
  expect(JSON.parse(readFileSync(await (await download).path(), "utf8")).calls).toEqual(CHASE.calls);
});
