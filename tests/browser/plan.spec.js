import { CHASE, expect, TRIO, test } from "./support/inspector.js";

const LOCKED = {
  ...CHASE,
  title: "Locked",
  plan: {
    walls: [
      {
        points: [
          [300, 100],
          [300, 200],
          [650, 200],
          [650, -200],
          [300, -200],
          [300, -100],
        ],
      },
    ],
    doors: [
      {
        name: "Front",
        points: [
          [300, -100],
          [300, 100],
        ],
        state: "Locked",
      },
    ],
  },
};

const planOf = async (inspector) => (await inspector.state()).scenario.plan;

test("two rooms and a door between them are drawn, moved and undone", { tag: "@firefox" }, async ({
  page,
  inspector,
}) => {
  await inspector.open(TRIO);
  await inspector.button("Draw a room").click();
  await inspector.drag([-592, -208], [4, 196]);
  await inspector.expectEdit("drawing a room");
  await inspector.click([3, 203]);
  await inspector.click([596, -195]);
  await expect.poll(async () => (await planOf(inspector)).walls.length).toBe(2);

  await inspector.button("Add a door").click();
  await inspector.click([4, 0]);
  await inspector.expectEdit("adding a door");
  await inspector.button("Move or delete walls and doors").click();
  await inspector.drag([0, 130], [100, 130]);
  await inspector.expectEdit("moving part of the plan");
  expect(await planOf(inspector)).toEqual({
    walls: [
      {
        points: [
          [100, 60],
          [100, 200],
          [-600, 200],
          [-600, -200],
          [100, -200],
          [100, -60],
        ],
      },
      {
        points: [
          [100, 60],
          [100, 200],
          [600, 200],
          [600, -200],
          [100, -200],
          [100, -60],
        ],
      },
    ],
    doors: [
      {
        name: "Door1",
        points: [
          [100, -60],
          [100, 60],
        ],
      },
    ],
  });

  await inspector.click([-300, 200]);
  await page.keyboard.press("Delete");
  await inspector.expectEdit("deleting a wall");
  expect((await planOf(inspector)).walls).toHaveLength(3);
  for (const edit of [
    "deleting a wall",
    "moving part of the plan",
    "adding a door",
    "drawing a room",
    "drawing a room",
  ])
    await inspector.button(`Undo ${edit}`).click();
  await expect.poll(() => planOf(inspector)).toBeUndefined();
});

test("edits keep what depends on them", { tag: "@firefox" }, async ({ page, inspector }) => {
  const grid = { origin: [-600, -200], rows: ["#######", "#.....#", "#######"] };
  await inspector.open({ ...LOCKED, plan: { ...LOCKED.plan, grid } }, { selected: "Sora" });
  await inspector.button("Draw a room").click();
  await inspector.drag([300, 200], [100, -150]);
  await inspector.expectEdit("drawing a room");
  await inspector.button("Add a door").click();
  await inspector.click([-250, -250]);
  await inspector.expectEdit("adding a door");

  await inspector.button("Draw walls").click();
  for (const corner of [
    [-400, 200],
    [-200, 200],
  ])
    await inspector.click(corner);
  await inspector.expectEdit("drawing a wall");
  await page.keyboard.press("Backspace");
  await inspector.expectEdit("adding a door");

  await inspector.button("Add an entity").click();
  await inspector.click([-200, 100]);
  await inspector.expectEdit("adding Ara");

  const { plan, entities } = (await inspector.state()).scenario;
  expect(plan.walls[1].points).toEqual([
    [300, 100],
    [300, 200],
    [100, 200],
    [100, -150],
    [300, -150],
    [300, -100],
  ]);
  expect(plan.grid.rows[0]).toBe("###.###");
  expect(entities.map(({ name }) => name)).toEqual(["Mina", "Jun", "Sora", "Ara"]);
});

test("Why? names the locked door, and a click opens it at the time cursor", async ({ page, inspector }) => {
  await inspector.open(LOCKED, { step: 20, selected: "Mina" });
  await expect(inspector.panel("details")).toContainText('The door "Front" is locked');
  await inspector.click([300, 0]);
  await inspector.expectEdit("SetDoor");

  await inspector.button("Move or delete walls and doors").click();
  await inspector.click([300, 0]);
  await page.getByLabel("The door's name").fill("Gate");
  await page.keyboard.press("Enter");
  await inspector.expectEdit("changing the plan");
  expect((await inspector.state()).scenario.calls[1]).toEqual({
    step: 20,
    call: "SetDoor",
    args: ["Gate", "Open"],
  });
  await inspector.button("Undo changing the plan").click();
  await expect(page.getByLabel("The door's name")).toHaveValue("Front");
  await inspector.button("Delete the door").click();
  await inspector.expectEdit("deleting a door");
  expect((await inspector.state()).scenario.calls).toHaveLength(1);
});

test("the keyboard alone draws a wall and puts a door in it", async ({ page, inspector }) => {
  await inspector.open(TRIO);
  await inspector.canvas.focus();
  for (const [keys, edit] of [
    ["5 Enter d d d d Enter", "drawing a wall"],
    ["a a 7 Enter", "adding a door"],
    ["Enter", "SetDoor"],
  ]) {
    for (const key of keys.split(" ")) {
      await page.keyboard.press(key);
      await inspector.at([0, 0]);
    }
    await inspector.expectEdit(edit);
  }
  expect(await planOf(inspector)).toMatchObject({ walls: [{}, {}], doors: [{ name: "Door1" }] });
});

test.describe("on a touch screen", () => {
  test.use({ hasTouch: true, viewport: { width: 390, height: 800 } });

  test("taps draw a room with a door", async ({ page, inspector }) => {
    await inspector.open(TRIO);
    const tap = async (point) => page.touchscreen.tap(...(await inspector.at(point)));
    await inspector.button("Draw a room").tap();
    await tap([-300, -300]);
    await tap([300, 100]);
    await inspector.expectEdit("drawing a room");
    await inspector.button("Add a door").tap();
    await tap([0, -290]);
    await inspector.expectEdit("adding a door");
  });
});

test("a text map pastes in, with its header and its ragged rows", async ({ page, inspector }) => {
  await inspector.open(TRIO);
  await inspector.button("Draw walls").click();
  await inspector.button("Text map").click();
  await page
    .getByRole("dialog")
    .getByRole("textbox")
    .fill("type octile\r\nheight 2\r\nwidth 4\r\nmap\r\n@@@@\r\n@\r\n");
  await inspector.button("Use this map").click();
  await inspector.expectEdit("the text map");
  expect(await planOf(inspector)).toEqual({ grid: { origin: [-200, 100], rows: ["@@@@", "@..."] } });
});
