import { readFileSync } from "node:fs";
import { CHASE, expect, TRIO, test } from "./support/inspector.js";

const near = (point) => point.map((part) => expect.closeTo(part, -1));
const pixels = (canvas) => canvas.evaluate((element) => element.toDataURL());

test("each gesture becomes a call at the current step", async ({ page, inspector }) => {
  await inspector.open(TRIO, { step: 10 });
  await inspector.drag([0, 300], [0, -300]);
  await inspector.expectEdit("Teleport");
  await inspector.drag([0, -300], [500, 0]);
  await inspector.expectEdit("AddAggro");
  await inspector.click([-300, -300], { button: "right" });
  await inspector.expectEdit("WalkTo");

  await inspector.button("Add an entity").click();
  await inspector.click([200, 200]);
  await inspector.expectSelected("Ara");
  await inspector.button("Add aggro").first().click();
  await page.getByLabel("Aggro to add").fill("7");
  await page.getByLabel("Reason to add").selectOption("CallToEat");
  await inspector.click([200, 200]);
  await inspector.click([-500, 0]);
  await inspector.expectEdit("AddAggro");
  await inspector.button("Destroy the selection").click();
  await inspector.expectEdit("Destroy");

  expect((await inspector.state()).scenario.calls).toMatchObject([
    { step: 10, call: "Teleport", args: ["Sora", near([0, -300])] },
    { step: 10, call: "AddAggro", args: ["Sora", "Jun", 50, "AttackedByOther"] },
    { step: 10, call: "WalkTo", args: ["Sora", near([-300, -300])] },
    { step: 10, call: "Spawn", args: [{ name: "Ara", position: near([200, 200]) }] },
    { step: 10, call: "AddAggro", args: ["Ara", "Mina", 7, "CallToEat"] },
    { step: 10, call: "Destroy", args: ["Ara"] },
  ]);
});

test("the keyboard alone selects, provokes, nudges and destroys", async ({ page, inspector }) => {
  await inspector.open(TRIO, { step: 1 });
  await inspector.canvas.focus();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
    await inspector.at([0, 0]);
  };
  await press("n");
  await expect(inspector.panel("details")).toContainText("Autonomy");
  await press("c", "2");
  await press("Enter");
  const [[fromX], [toX]] = [await inspector.at([-500, 0]), await inspector.at([500, 0])];
  await press(...Array(Math.round((toX - fromX) / 40)).fill("d"));
  await press("Enter");
  await inspector.expectEdit("AddAggro");
  await press("Shift+W");
  await inspector.expectEdit("Teleport");
  await press("Delete");
  await inspector.expectEdit("Destroy");
  expect((await inspector.state()).scenario.calls.map(({ args }) => args)).toEqual([
    ["Mina", "Jun", 50, "AttackedByOther"],
    ["Mina", [-500, 50]],
    ["Mina"],
  ]);
  await press("?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" })).toContainText("Nudge the selection");
});

test("dragging the ground pans, the wheel zooms, and fitting undoes both", async ({ page, inspector }) => {
  await inspector.open(TRIO);
  await inspector.drag([-200, -200], [100, -100]);
  const { x, y } = (await inspector.state()).view.camera;
  expect([x, y]).toEqual(near([-300, -100]));

  await page.mouse.move(...(await inspector.at([0, 0])));
  await page.mouse.wheel(0, -500);
  await expect.poll(async () => (await inspector.state()).view.camera.span).toBe(700);
  await inspector.button("Fit everything").click();
  expect((await inspector.state()).view.camera).toBeUndefined();
});

test("a layer switches off and on, and the picture saves as PNG", async ({ page, inspector }) => {
  await inspector.open({ ...CHASE, entities: CHASE.entities.slice(0, 2) });
  await inspector.button("Layers").click();
  const before = await pixels(inspector.canvas);
  await page.getByRole("switch", { name: "Aggro arrows" }).uncheck();
  await expect.poll(() => pixels(inspector.canvas)).not.toBe(before);
  await page.getByRole("switch", { name: "Aggro arrows" }).check();
  await expect.poll(() => pixels(inspector.canvas)).toBe(before);

  const download = page.waitForEvent("download");
  await inspector.button("Save as PNG").click();
  expect((await download).suggestedFilename()).toBe("chase-step-0.png");
  expect(readFileSync(await (await download).path(), "base64")).toBe(before.split(",")[1]);
});

test("names in a throng never overlap", async ({ page, inspector }) => {
  await page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.names = new Map();
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
      if (text.startsWith("Guest")) window.names.set(text, { x, y, width: this.measureText(text).width });
      fillText.call(this, text, x, y);
    };
  });
  await inspector.open({ title: "Throng", entities: [{ name: "Guest", count: 120, spread: 600 }] });
  await inspector.at([0, 0]);
  await page.evaluate(() => window.names.clear());
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(() => page.evaluate(() => window.names.size)).toBeGreaterThan(10);
  const names = await page.evaluate(() => [...window.names.values()]);
  const overlap = (a, b) =>
    a !== b && Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < 12;
  expect(names.filter((a) => names.some((b) => overlap(a, b)))).toEqual([]);
});

test("the graph shows reasons, selects by a click, and cuts a crowd down", async ({ page, inspector }) => {
  const calls = [{ call: "AddAggro", args: ["Fan*", "Star", 9, "CallToEat"] }];
  await inspector.open({ title: "Fans", entities: [{ name: "Star" }, { name: "Fan", count: 100 }], calls });
  await inspector.show("Graph");
  const graph = inspector.panel("graph");
  await expect(graph).toContainText("on Star: CallToEat 9");
  await expect(graph).toContainText(/\d\d more entities not shown/);
  const canvas = graph.locator("canvas");
  const { x, y, width, height } = await canvas.boundingBox();
  // Spiral out until the pointer shows that someone is under it. The layout may move them before the click.
  await expect(async () => {
    let probe = 0;
    do {
      await page.mouse.move(
        x + width / 2 + 6 * probe * Math.cos(probe),
        y + height / 2 + 6 * probe * Math.sin(probe++),
      );
    } while ((await canvas.evaluate(({ style }) => style.cursor)) !== "pointer");
    await page.mouse.down();
    await page.mouse.up();
    await expect(graph).toContainText("Around ", { timeout: 3000 });
  }).toPass();
  const [, picked] = /Around (\w+)\./.exec(await graph.textContent());
  const [start, end] = [
    { x: 20, y: 200 },
    { x: 60, y: 240 },
  ];
  await graph
    .locator("canvas")
    .dragTo(graph.locator("canvas"), { sourcePosition: start, targetPosition: end });
  expect((await inspector.state()).view.selected).toBe(picked);
  await page.keyboard.press("Escape");
  await expect(graph).toContainText("Select someone");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 });

  test("a finger selects, drags and pinches, and nothing spills over", async ({
    page,
    context,
    inspector,
  }) => {
    await inspector.open(TRIO);
    await page.touchscreen.tap(...(await inspector.at([500, 0])));
    await inspector.expectSelected("Jun");

    const devtools = await context.newCDPSession(page);
    const touch = async (type, ...points) => {
      const places = await Promise.all(points.map((point) => inspector.at(point)));
      await devtools.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: places.map(([x, y]) => ({ x, y })),
      });
    };
    await touch("touchStart", [500, 0]);
    await touch("touchMove", [0, 300]);
    await touch("touchEnd");
    await inspector.expectEdit("AddAggro");
    await touch("touchStart", [-100, -200], [100, -200]);
    await touch("touchMove", [-200, -200], [200, -200]);
    await touch("touchEnd");
    expect((await inspector.state()).view.camera.span).toBeCloseTo(700, -2);

    // The last of the tools lies under no other control.
    await inspector.button("Destroy the selection").tap();
    await inspector.expectEdit("Destroy");

    expect(await inspector.canvas.evaluate((canvas) => canvas.width)).toBe(780);
    const spilled = (elements) =>
      elements.filter((element) => element.scrollWidth > element.clientWidth).length;
    expect(await page.locator("html, .header, .tabs, .timeline").evaluateAll(spilled)).toBe(0);
  });
});
