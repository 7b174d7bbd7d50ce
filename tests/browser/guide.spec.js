import { readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { CHASE, expect, test } from "./support/inspector.js";
import { packLink } from "./support/links.js";

const GUIDED = {
  ...CHASE,
  calls: [...CHASE.calls, { step: 80, call: "CountEvents", args: [{ type: "ArrivalFired" }], expect: 0 }],
  guide: [
    { when: { type: "ArrivalFired" }, text: "She is <b>there</b>.", select: "Jun" },
    { step: 0, text: "Mina sets off." },
    { step: 10, text: "Look.", pause: true },
  ],
  controls: [{ path: "Mina.speed", label: "Speed", min: 300, max: 600, step: 300 }],
};

const caption = (page) => page.locator(".guide-text [aria-live]");

test("an embed's captions follow their events as a reader moves a control", async ({ inspector, page }) => {
  await page.goto(`embed.html${packLink({ scenario: GUIDED })}`);
  await expect(page.locator(".guide-steps")).toHaveText("1 of 3");
  await inspector.button("Play").click();
  await expect(caption(page)).toHaveText("Look.");
  await expect(inspector.button("Play")).toBeVisible();
  await inspector.expectStep(10);

  await inspector.button("Next caption").press("Enter");
  await inspector.expectStep(90);
  await expect(caption(page)).toHaveText("She is <b>there</b>.");
  await inspector.expectSelected("Jun");

  await page.getByRole("slider", { name: "Speed" }).press("ArrowRight");
  await expect(async () => {
    await inspector.button("Previous caption").press("Enter");
    await inspector.button("Next caption").press("Enter");
    await expect(inspector.scrubber).toHaveAttribute("aria-valuenow", "45", { timeout: 500 });
  }).toPass();
  await expect(inspector.panel("timeline")).not.toContainText("failed");
  await expect(page.locator(".world-tools")).toHaveCount(0);
  expect((await new AxeBuilder({ page }).include("main").analyze()).violations).toEqual([]);

  await inspector.button("Reset").click();
  await expect(page.getByRole("slider", { name: "Speed" })).toHaveValue("300");
  await expect(caption(page)).toHaveText("Look.");
});

test("a caption is added at an event, and a moved control rides in the link", async ({ inspector, page }) => {
  await inspector.open({ ...CHASE, controls: GUIDED.controls }, { step: 90, selected: "Mina" });
  await inspector.button("More").click();
  await inspector.button("Add a caption…").click();
  await page.getByRole("textbox", { name: "What the reader" }).fill("Caught.");
  await page.getByRole("dialog").getByRole("combobox").selectOption({ index: 1 });
  await inspector.button("Add").click();
  await expect(caption(page)).toHaveText("Caught.");

  await page.getByRole("slider", { name: "Speed" }).press("End");
  await inspector.expectEdit("moving a control");
  const { scenario } = await inspector.state();
  expect(scenario.entities[0].speed).toBe(600);
  expect(scenario.guide).toMatchObject([{ text: "Caught.", select: "Mina", when: { source: "Mina" } }]);
});

test("a dropped level asks for its solid layers, and keeps a draft's people", async ({ inspector, page }) => {
  const text = readFileSync(new URL("../fuzz/seeds/level.ldtk", import.meta.url), "utf8");
  const open = async (content) => {
    await inspector.button("File").click();
    const chooser = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: "Open a scenario" }).click();
    await (await chooser).setFiles({ name: "bank.ldtk", mimeType: "", buffer: Buffer.from(content) });
  };
  await inspector.open(CHASE);
  await open(text.replace('"Walls", "__type": "IntGrid"', '"Ground", "__type": "Tiles"'));
  await expect(inspector.button("Use this level")).toBeDisabled();
  await page.getByRole("checkbox", { name: "Crates" }).check();
  await page.getByRole("switch", { name: "Keep the people" }).check();
  await inspector.button("Use this level").click();
  await inspector.expectEdit("opening bank.ldtk");
  expect((await inspector.state()).scenario.plan.grid.rows.at(-1)).toBe(".#....");

  await open(text);
  await expect(inspector.messages).toContainText("Solid: Walls.");
  const { scenario } = await inspector.state();
  expect([scenario.entities.length, scenario.plan.grid.rows]).toEqual([3, ["#.#", "..."]]);
});
