// A gesture edits only what was meant, on any screen.
import { expect, TRIO, test } from "./support/inspector.js";

test.describe("in both browsers", { tag: "@firefox" }, () => {
  test("the aggro tool's first click only picks, and its settings end with the scenario", async ({
    page,
    inspector,
  }) => {
    await inspector.open(TRIO, { selected: "Sora" });
    await page.getByLabel("Speed").selectOption("4×");
    await page.keyboard.press("Tab");
    await page.getByRole("toolbar").getByRole("button", { name: "Add aggro" }).click();
    await page.getByLabel("Reason to add").selectOption("CallToEat");
    await inspector.click([-500, 0]);
    await expect(inspector.panel("world")).toContainText("Pick who provokes Mina");
    await inspector.click([500, 0]);
    await inspector.expectEdit("AddAggro");
    expect((await inspector.state()).scenario.calls).toMatchObject([
      { args: ["Mina", "Jun", 50, "CallToEat"] },
    ]);

    await inspector.open({ ...TRIO, title: "Next" });
    await expect(page.getByLabel("Speed")).toHaveValue("1");
    await inspector.drag([-500, 0], [500, 0]);
    await inspector.expectEdit("AddAggro");
    expect((await inspector.state()).scenario.calls[0].args[3]).toBe("AttackedByOther");
  });

  test("a drag in a crowd pans, and whoever is picked from the list comes into the picture", async ({
    inspector,
  }) => {
    const crowd = [
      { name: "Guest", count: 60, spread: 600 },
      { name: "Hermit", position: [9000, 0] },
    ];
    await inspector.open({ ...TRIO, entities: [...TRIO.entities, ...crowd] });
    await expect(inspector.page.getByRole("list", { name: "Colours" })).toContainText("Guest*");
    await inspector.drag([-500, 0], [500, 0]);
    const { scenario, view } = await inspector.state();
    expect(scenario.calls).toBeUndefined();
    expect(view.camera.x).toBeCloseTo(-1000, -1);

    await inspector.panel("details").getByRole("searchbox").fill("Herm");
    await inspector.panel("details").getByRole("row", { name: "Hermit" }).click();
    await expect.poll(async () => (await inspector.state()).view.camera.x).toBe(9000);
  });

  test("Space plays after a click on a button, and presses a button that was tabbed to", async ({
    page,
    inspector,
  }) => {
    await inspector.open(TRIO);
    await inspector.button("Loop").click();
    await page.keyboard.press("Space");
    await expect(inspector.button("Pause")).toBeVisible();
    await expect(inspector.button("Loop")).toHaveAttribute("aria-pressed", "true");
    await page.keyboard.press("Tab");
    await inspector.button("Loop").press("Space");
    await expect(inspector.button("Loop")).toHaveAttribute("aria-pressed", "false");
  });

  test("a phone on its side has room for the canvas, a legend and the manual", async ({
    page,
    inspector,
  }) => {
    await page.setViewportSize({ width: 740, height: 360 });
    await inspector.open({ ...TRIO, description: "A long description. ".repeat(20) });
    const [canvas, tools] = await Promise.all(
      [inspector.canvas, page.getByRole("toolbar", { name: "Tools" })].map((part) => part.boundingBox()),
    );
    expect(tools.y + tools.height, "the tools cover none of it").toBeLessThanOrEqual(canvas.y);
    expect(canvas.height + tools.height).toBeGreaterThan(170);
    const caption = page.getByRole("button", { name: /^A long description/ });
    await caption.click();
    await expect.poll(async () => (await caption.boundingBox()).height).toBeGreaterThan(60);
    await caption.click();
    await inspector.button("Legend").click();
    await expect(page.getByRole("list", { name: "Legend" })).toContainText("Hostile");
    await page.keyboard.press("Escape");
    await inspector.button("More").click();
    await expect(page.getByRole("link", { name: "Read the manual" })).toBeVisible();
  });
});
