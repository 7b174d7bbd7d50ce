import { CHASE, expect, test } from "./support/inspector.js";
import { enter } from "./support/panels.js";

const arrived = { step: 100, call: "GetTopEntry", args: ["Mina"], expect: { bArrivalFired: true } };
const CHECKED = { ...CHASE, calls: [...CHASE.calls, arrived] };

test("keys, the scrubber and its marks move the cursor", async ({ page, inspector }) => {
  await inspector.open(CHECKED);
  const stops = { ArrowRight: 1, "Shift+ArrowRight": 31, ArrowLeft: 30, End: 300, Home: 0 };
  for (const [key, step] of Object.entries(stops)) {
    await page.keyboard.press(key);
    await inspector.expectStep(step);
  }

  const { x, y, width } = await inspector.scrubber.boundingBox();
  const over = (step) => page.mouse.move(x + (width * step) / 300, y + 30);
  await over(91);
  await expect(inspector.scrubber).toContainText("Step 90Arrival");
  await page.mouse.down();
  await inspector.expectStep(90);
  await over(200);
  await page.mouse.up();
  await inspector.expectStep(200);
  await page.keyboard.press("PageUp");
  await inspector.expectStep(100);
});

test("the scrubber stays put while the step gains digits", async ({ page, inspector }) => {
  await inspector.open({ title: "A long run", steps: 20_000 });
  const scrubber = page.getByRole("slider", { name: "Step" });
  const before = await scrubber.boundingBox();
  await scrubber.press("End");
  await inspector.expectStep(20_000);
  expect(await scrubber.boundingBox()).toEqual(before);
});

test("playing stops at the scenario's end, and can go on past it", async ({ page, inspector }) => {
  await inspector.open(CHECKED);
  await page.getByLabel("Speed").selectOption("Max");
  await inspector.button("Play").click();
  await inspector.expectStep(300);
  await inspector.button("Play").click();
  await expect.poll(() => inspector.step()).toBeGreaterThan(300);
});

test("changing the past changes the future, and undo and redo cross the change", async ({
  page,
  inspector,
}) => {
  const timeline = inspector.panel("timeline");
  await inspector.open(CHECKED, { step: 10 });
  await inspector.drag([500, 0], [900, 0]);
  await inspector.expectEdit("Teleport");
  await page.keyboard.press("End");
  await expect(timeline).toContainText("1 failed");

  await page.keyboard.press("Control+z");
  await expect(timeline).toContainText("1 passed");
  await inspector.expectStep(300);
  await inspector.button("Redo Teleport").click();
  await expect(timeline).toContainText("1 failed");
});

test("a long seek shows progress and can be cancelled", async ({ page, inspector }) => {
  const entities = [{ name: "Walker", count: 2000, spread: 5000, wander: 500 }];
  await inspector.open({ title: "Long", steps: 50_000_000, entities });
  await page.keyboard.press("End");
  await expect(page.getByRole("progressbar", { name: "Steps run" })).toBeVisible();
  await inspector.button("Cancel").click();
  await expect(page.getByRole("progressbar", { name: "Steps run" })).toBeHidden();
  expect((await inspector.state()).view.step).toBeGreaterThan(0);
  await page.keyboard.press("Home");
  await inspector.expectStep(0);
});

test("the hash is the same with every panel open as with none", async ({ page, inspector }) => {
  const { createSimulation } = await import("../../build/npm/wasm/src/index.js");
  await page.goto("./#example=lua-override");
  await inspector.expectTitle("A Lua override");
  await page.keyboard.press("n");
  let step = 0;
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    await expect(page.locator(`[id="${await tab.getAttribute("aria-controls")}"] > *`).first()).toBeVisible();
    await inspector.scrubber.press("Shift+ArrowRight");
    step += 30;
    await inspector.expectStep(step);
  }
  const { scenario, made } = await inspector.state();
  const unwatched = await createSimulation(scenario);
  unwatched.step(step);
  expect(made.hash).toBe(unwatched.world.GetStateHash());
});

test.describe("the run's length", { tag: "@firefox" }, () => {
  const lengthOf = (inspector) => inspector.page.getByLabel("Length of the run");

  test("in a new scenario a baseline is compared over the whole run", async ({ page, inspector }) => {
    await inspector.open(CHASE);
    await inspector.newScenario();
    await page.keyboard.press("n");
    await inspector.button("Provoke").click();
    await inspector.panel("details").getByRole("button", { name: "Add aggro" }).click();
    await inspector.expectEdit("AddAggro");
    await inspector.show("Compare");
    await inspector.button("Pin as the baseline").click();
    await inspector.show("Data");
    await enter(page.getByRole("textbox", { name: "OffsetDistance", exact: true }), "400");
    await expect(inspector.panel("compare")).toContainText("The runs part at step 40");
    await page.reload();
    await inspector.show("Compare");
    await expect(inspector.panel("compare")).toContainText("The runs part at step 40");
  });

  test("playing past the end lengthens it for edits, undo and links", async ({ page, inspector }) => {
    await inspector.open({ ...CHASE, steps: undefined });
    for (let step = 30; step <= 120; step += 30) {
      await inspector.scrubber.press("Shift+ArrowRight");
      await inspector.expectStep(step);
    }
    await page.keyboard.press("Home");
    await inspector.expectStep(0);
    const track = await inspector.scrubber.getAttribute("aria-valuemax");
    await inspector.drag([0, 300], [0, -300]);
    await inspector.expectEdit("moving Sora");
    await expect(lengthOf(inspector)).toHaveValue("120");
    await expect(inspector.scrubber).toHaveAttribute("aria-valuemax", track);
    await page.keyboard.press("End");
    await page.keyboard.press("ArrowRight");
    await inspector.expectStep(121);
    await inspector.button("Undo moving Sora").click();
    await expect(inspector.button("Undo")).toBeDisabled();
    expect((await inspector.state()).scenario.steps).toBe(121);

    await inspector.button("Redo moving Sora").click();
    await inspector.scrubber.press("ArrowRight");
    await inspector.expectStep(122);
    await enter(lengthOf(inspector), "50");
    await inspector.expectStep(50);
    await expect(lengthOf(inspector)).toHaveValue("50");
    await expect(inspector.messages).toBeEmpty();
  });

  test("setting it brings the cursor back, forgets what lay beyond, and can be undone", async ({
    inspector,
  }) => {
    await inspector.open(CHASE, { step: 200 });
    await expect(inspector.page.getByRole("grid", { name: "Event log" })).toContainText("ArrivalFired");
    await enter(lengthOf(inspector), "50");
    await inspector.expectStep(50);
    await expect(inspector.page.getByRole("grid", { name: "Event log" })).not.toContainText("ArrivalFired");
    expect((await inspector.state()).scenario.steps).toBe(50);
    await inspector.button("Undo the change of length").click();
    await expect(lengthOf(inspector)).toHaveValue("300");
  });
});
