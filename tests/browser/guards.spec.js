import { expect, test } from "./support/inspector.js";

const YARD = {
  title: "Yard",
  steps: 300,
  sites: [{ name: "Gate", position: [0, 300] }],
  entities: [
    { name: "Guard", position: [-400, 0] },
    { name: "Thief", position: [400, -300] },
  ],
};

const guardOf = async (inspector) => (await inspector.state()).scenario.entities[0];

test("a patrol route is drawn, dragged and cut short", async ({ page, inspector }) => {
  await inspector.open(YARD);
  await inspector.button("Draw a patrol route").click();
  await inspector.click([-400, 0]);
  await inspector.expectSelected("Guard");
  for (const point of [
    [-200, -200],
    [4, 296],
    [300, 100],
  ])
    await inspector.click(point);
  await expect.poll(async () => (await guardOf(inspector)).patrol?.points.length).toBe(3);
  await inspector.drag([-200, -200], [-200, 200]);
  await inspector.expectEdit("moving a point");
  await inspector.canvas.focus();
  await page.keyboard.press("Backspace");
  await inspector.expectEdit("deleting a point");
  const [moved, ...rest] = (await guardOf(inspector)).patrol.points;
  expect(Math.hypot(moved[0] + 200, moved[1] - 200)).toBeLessThan(5);
  expect(rest).toEqual(["Gate"]);
});

test("sight and a trigger are given in forms, and the run follows them", async ({ page, inspector }) => {
  await inspector.open(YARD);
  await inspector.show("Data");
  const data = inspector.panel("data");
  await data.getByText("Setup", { exact: true }).click();
  await data.getByRole("button", { name: /^Guard/ }).click();
  await data.getByRole("switch", { name: "sight" }).check();
  await data.getByRole("textbox", { name: "range" }).fill("1500");
  await page.keyboard.press("Tab");
  await inspector.expectEdit("the change of range");

  await data.getByText("Triggers", { exact: true }).click();
  await inspector.button("Add a trigger").click();
  await data.getByLabel("event", { exact: true }).selectOption("Spotted");
  await data.getByRole("combobox", { name: "entity" }).fill("$target");
  await data.getByRole("combobox", { name: "point site" }).fill("Gate");
  await page.keyboard.press("Tab");
  await inspector.button("Apply").click();
  await inspector.expectEdit("adding a trigger");
  const { scenario } = await inspector.state();
  expect(scenario.entities[0].sight).toEqual({ range: 1500 });
  expect(scenario.calls).toEqual([{ when: { type: "Spotted" }, call: "WalkTo", args: ["$target", "Gate"] }]);

  await inspector.scrubber.press("End");
  await inspector.show("Events");
  await expect(inspector.panel("events")).toContainText("Thief reaches Gate.");
});
