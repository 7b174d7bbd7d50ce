import { CHASE, expect, TRIO, test } from "../support/inspector.js";
import { pick } from "../support/panels.js";

test("details shows an entry's reasons and flags, from both ends", async ({ inspector }) => {
  const stolen = { step: 0, call: "AddAggro", args: ["Mina", "Jun", 20, "ItemStolen"] };
  await inspector.open({ ...CHASE, calls: [...CHASE.calls, stolen] }, { step: 10 });
  const details = inspector.panel("details");
  await details.getByRole("row", { name: "Mina" }).click();

  await expect(details.locator(".entry-head")).toHaveText("JunTopChasing70");
  await expect(details.locator(".reason")).toHaveText([/AttackedByOther.*50/, /ItemStolen.*leashed20/]);
  await expect(details.locator(".facts")).toContainText("Blocked by chase aggro");

  await details.locator(".entry").getByRole("button", { name: "Jun", exact: true }).click();
  await inspector.expectSelected("Jun");
  await expect(details.locator(".holder")).toHaveText("MinaChasingAttackedByOther70");
});

test("details provokes, says when that is refused, and removes", async ({ inspector }) => {
  await inspector.open(TRIO, { step: 5, selected: "Mina" });
  const details = inspector.panel("details");
  await inspector.button("Provoke").click();
  await pick(details, "Target", "Mina");
  await inspector.button("Add aggro").last().click();
  await expect(details.getByRole("alert")).toContainText("Mina gains no aggro on Mina: it takes two");

  await pick(details, "Target", "Sora", "or");
  await pick(details, "Reason", "CallToEat", "eat");
  await details.getByRole("textbox", { name: "Amount" }).press("Enter");
  await expect(details.locator(".reason")).toHaveText("CallToEatfriendly50");

  await inspector.button("Remove aggro on Sora").click();
  await expect(details).toContainText("Nobody, at this step");
});

test("one of 100,000 entities is found by key, in the list and in a picker", async ({ inspector, page }) => {
  await inspector.open({ title: "City", entities: [{ name: "Zoi", count: 100_000, spread: 50_000 }] });
  const details = inspector.panel("details");
  const list = details.getByRole("grid");
  await expect(details).toContainText("100,000 entities");
  await list.press("End");
  await expect(list.getByRole("row").last()).toContainText("Zoi100000");
  expect(await list.getByRole("row").count()).toBeLessThan(50);
  await list.press("Enter");
  await inspector.expectSelected("Zoi100000");

  await inspector.button("All entities").click();
  await details.getByRole("searchbox").fill("zoi7777");
  await expect(details).toContainText("11 entities");

  await inspector.show("API");
  const target = page.getByRole("combobox", { name: "InTargetEntityId" });
  await target.fill("i4242");
  await expect(page.getByRole("option", { name: "Zoi4242" })).toHaveCount(11);
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await target.press(key);
  await expect(target).toHaveValue("Zoi42420");
});

test("the plot gives totals at the cursor, and seeks by click and to its marks", async ({ inspector }) => {
  const rival = { step: 150, call: "AddAggro", args: ["Mina", "Sora", 80, "AttackedByOther"] };
  await inspector.open({ ...CHASE, calls: [...CHASE.calls, rival] }, { step: 300 });
  await inspector.show("Plot");
  const plot = inspector.panel("plot");
  await plot.getByRole("button", { name: "Mina" }).click();
  await expect(plot.getByRole("listitem")).toHaveText(["Jun50", "Sora80"]);

  const area = plot.locator(".u-over");
  await area.click({ position: { x: (await area.boundingBox()).width / 10, y: 20 } });
  await inspector.expectStep(30);
  await expect(plot.getByRole("listitem")).toHaveText(["Jun50", "Sora–"]);
  await inspector.button("Next switch or arrival").click();
  await inspector.expectStep(90);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true });

  test("taps provoke someone, and the log follows the chase as it plays", async ({ inspector, page }) => {
    await inspector.open(TRIO);
    const details = inspector.panel("details");
    await details.getByRole("row", { name: "Jun" }).tap();
    await inspector.button("Provoke").tap();
    await details.getByRole("combobox", { name: "Target" }).tap();
    await details.getByRole("option", { name: "Sora" }).tap();
    await details.getByRole("button", { name: "Add aggro", exact: true }).tap();
    await page.getByRole("tab", { name: "Events" }).tap();
    await inspector.button("Play").tap();
    await expect(inspector.panel("events").getByText("Jun's arrival at Sora fires")).toBeInViewport();
  });
});

test("details of a destroyed entity says when", async ({ inspector }) => {
  const calls = [{ step: 20, call: "Destroy", args: ["Jun"] }];
  await inspector.open({ ...TRIO, steps: 60, calls }, { step: 40, selected: "Jun" });
  await expect(inspector.panel("details")).toContainText("at step 20, a call of Destroy destroyed Jun");
});
