import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { CHASE, expect, test } from "./support/inspector.js";
import { unpackLink } from "./support/links.js";
import { enter } from "./support/panels.js";

const example = (name) => JSON.parse(readFileSync(new URL(`../../examples/${name}.json`, import.meta.url)));
const expectAccessible = async (page) =>
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

/** A number that changes whenever a canvas's picture does. */
const pictureOf = (canvas) => canvas.evaluate((element) => element.toDataURL().length);

test("the Why? card predicts an arrival, and leads back to the first shove by clicks", async ({
  page,
  inspector,
}) => {
  const why = page.getByRole("region", { name: "Why?" });
  await inspector.open({ ...CHASE, settings: {} }, { step: 30, selected: "Mina" });
  await expect(why).toContainText("Mina is chasing Jun.");
  await why.getByRole("button", { name: /arrival at Jun fires/ }).click();
  await inspector.expectStep(90);
  await expect(why).toContainText("Mina has already reached Jun.");
  await why.getByText("What made the totals").click();
  await expect(why.getByRole("row")).toHaveText([/\+50AttackedByOther from a call/, /−2decay/, /48on Jun/]);
  await expectAccessible(page);

  await inspector.open(example("brawl"), { step: 237, selected: "Officer Park" });
  await why.getByRole("button", { name: /earlier causes/ }).click();
  await why.getByRole("button", { name: /Jun gains 60 aggro on Mina/ }).click();
  await inspector.expectStep(0);
  await inspector.expectSelected("Jun");
});

test("the Why? card says why a chase ended, and what the scenario's later calls bring @firefox", async ({
  page,
  inspector,
}) => {
  const shove = { call: "AddAggro", args: ["Mina", "Jun", 50, "AttackedByOther"] };
  const calls = [shove, { step: 20, call: "RemoveAggro", args: ["Mina"] }, { ...shove, step: 60 }];
  const why = page.getByRole("region", { name: "Why?" });
  await inspector.open({ ...CHASE, calls }, { step: 30, selected: "Mina" });
  await expect(why).toContainText("Mina chased Jun until step 20, when a call of RemoveAggro removed");
  const caveat = why.getByText("unless you edit the scenario");
  await expect(caveat).toBeInViewport({ ratio: 1 });
  await why.getByRole("button", { name: /Mina starts chasing Jun/ }).click();
  await inspector.expectStep(61);
  await expect(why).toContainText("Mina is chasing Jun.");
});

test("a finding is marked, listed with its cure, and one click from its moment", async ({
  page,
  inspector,
}) => {
  await inspector.open(example("target-flipping"), { step: 240 });
  await expect(inspector.scrubber.locator('path[data-mark="finding"]')).toHaveAttribute("d", /^M/);
  await inspector.button("1 finding").click();
  await expect(inspector.panel("findings")).toContainText("Set TargetSwitchRatio");
  await expectAccessible(page);
  await inspector.button("Go to step 150").click();
  await inspector.expectStep(150);
  await inspector.expectSelected("Mina");
});

test("curing an example's finding explains its red expects, which can be brought up to date @firefox", async ({
  inspector,
}) => {
  const flipping = example("target-flipping");
  await inspector.open(flipping, { step: flipping.steps });
  await inspector.show("Data");
  await enter(inspector.panel("data").getByRole("textbox", { name: "TargetSwitchRatio" }), "2");
  await inspector.page.getByRole("button", { name: "failed. Why?" }).click();
  await expect(inspector.panel("findings")).toContainText("as a finding's cure is");
  await inspector.button("Expect the new results").click();
  await expect(inspector.panel("findings")).toContainText("Nothing looks wrong");
  await expect(inspector.panel("findings")).toContainText("relies on:the setting TargetSwitchRatio = 2");
  await expect(inspector.panel("timeline")).toContainText("passed");
});

test("a pinned baseline shows where an edit parts the runs, on the canvas and in the plot", async ({
  page,
  inspector,
}) => {
  await inspector.open(CHASE, { step: 40, selected: "Mina" });
  await inspector.show("Compare");
  await inspector.button("Pin as the baseline").click();
  await expect(inspector.panel("compare")).toContainText("This run is pinned");
  await inspector.drag([500, 0], [500, -400]);
  await expect(inspector.panel("compare")).toContainText("The runs part at step 40");
  await expect(page.getByRole("row", { name: /Jun's position/ })).toContainText("[500, 0]");
  await expectAccessible(page);

  await page.mouse.move(0, 0);
  await inspector.show("Plot");
  await inspector.click([-100, 0]);
  await expect(inspector.panel("plot")).toContainText("baseline");
  await page.mouse.move(0, 0);
  const [x, y] = await inspector.at([500, 0]);
  const ghostPlace = async () => page.screenshot({ clip: { x: x - 12, y: y - 12, width: 24, height: 24 } });
  const [withGhost, withLines] = [
    await ghostPlace(),
    await pictureOf(inspector.panel("plot").locator("canvas")),
  ];
  await inspector.show("Compare");
  await inspector.button("Unpin").click();
  await inspector.show("Plot");
  await expect.poll(async () => withGhost.equals(await ghostPlace())).toBe(false);
  await expect.poll(() => pictureOf(inspector.panel("plot").locator("canvas"))).not.toBe(withLines);
});

test("the share dialog shrinks a failure, and the link then holds the small scenario @firefox", async ({
  browserName,
  inspector,
  page,
}) => {
  const failing = { step: 20, call: "GetTopTarget", args: ["Mina"], expect: "Sora" };
  await inspector.open(
    { ...CHASE, calls: [...CHASE.calls, { call: "WalkTo", args: ["Sora", [0, 0]] }, failing] },
    { step: 20 },
  );
  await inspector.scrubber.press("Home");
  await inspector.expectStep(0);
  await inspector.drag([0, 300], [0, -300]);
  await inspector.expectEdit("moving Sora");
  await inspector.scrubber.press("Shift+ArrowRight");
  await inspector.expectStep(30);
  await inspector.scrubber.press("Home");
  await inspector.button("Share").click();
  await inspector.button("Shrink").click();
  await expect(page.getByRole("dialog")).toContainText(
    /2 entities, 2 calls and 0 rows still show .* It had 3 entities/,
  );
  if (browserName === "chromium") await expectAccessible(page);
  await inspector.button("Use it").click();
  await expect(page.getByRole("dialog")).toContainText("It opens at step 20. ");
  const { scenario, view } = unpackLink(await page.getByRole("textbox", { name: "Link" }).inputValue());
  expect(scenario.entities.map(({ name }) => name)).toEqual(["Mina", "Jun"]);
  expect(view).toEqual({ step: 20, selected: null });
  const drafts = await page.evaluate(() => Object.values(localStorage).map((text) => JSON.parse(text)));
  expect(drafts.map((draft) => draft.scenario.entities.length).sort()).toEqual([2, 3]);
  await inspector.button("Close").click();
  await inspector.button("Undo shrinking").click();
  await inspector.expectStep(0);
  await inspector.expectSelected("Sora");
});

test("a long shrink shows its progress, and Cancel ends its worker", async ({ inspector, page }) => {
  const everyone = { step: 0, call: "CountEvents", args: [{ type: "Spawned" }], expect: 0 };
  await inspector.open({ title: "Crowd", entities: [{ name: "Guest", count: 3000 }], calls: [everyone] });
  await inspector.button("Share").click();
  await inspector.button("Shrink").click();
  await expect(page.getByRole("dialog")).toContainText(/\d+ trials: 3,000 entities/);
  expect(page.workers()).toHaveLength(2);
  await inspector.button("Cancel").click();
  await expect.poll(() => page.workers().length).toBe(1);
  await expect(inspector.button("Shrink")).toBeEnabled();
});
