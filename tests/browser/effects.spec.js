import { expect, TRIO, test } from "./support/inspector.js";
import { choose, showView } from "./support/panels.js";

test("an object is placed, moved and deleted on the canvas", async ({ inspector, page }) => {
  await inspector.open(TRIO);
  await inspector.page.getByRole("button", { name: /^Place an object/ }).click();
  await inspector.click([0, -300]);
  await inspector.expectEdit("placing Pan");
  await inspector.drag([0, -300], [300, -300]);
  await inspector.expectEdit("moving Pan");

  const { scenario } = await inspector.state();
  expect(scenario).toMatchObject({ format: 2, objects: [{ name: "Pan", tags: ["Weapon"] }] });
  expect(scenario.objects[0].position[0]).toBeCloseTo(300, -1);

  await inspector.click([300, -300]);
  await page.keyboard.press("Shift+W");
  await expect
    .poll(async () => (await inspector.state()).scenario.objects[0].position[1])
    .toBeCloseTo(-250, -1);
  await inspector.button("Destroy the selection").click();
  await inspector.expectEdit("deleting Pan");
});

test("a howling's row is added and changed in a form", async ({ inspector }) => {
  await inspector.open(TRIO);
  const data = await showView(inspector, "data", "Data", "Other tables");
  await data.getByRole("combobox", { name: "Table", exact: true }).selectOption("Howling");
  await data.getByLabel("Id of a new row").fill("Cry");
  await data.getByRole("button", { name: "Add row" }).click();
  await data.getByRole("switch", { name: "bImmediate" }).click();
  await expect(data.getByRole("switch", { name: "bImmediate" })).toBeChecked();
  expect((await inspector.state()).scenario.tables.Howling).toEqual([{ Id: "Cry", bImmediate: true }]);
});

test("the rows of an exported table join the scenario's", async ({ inspector, page }) => {
  await inspector.open({ ...TRIO, tables: { Aggro: [{ Id: "Mine" }, { Id: "Envy" }] } });
  const exported = [{ Type: "DataTable", Name: "Aggro", Rows: { Envy: { bAutoChase: false } } }];
  await inspector.button("File").click();
  await choose(page.getByRole("banner").getByRole("button", { name: "Open a scenario" }), {
    name: "Aggro.json",
    buffer: Buffer.from(JSON.stringify(exported, null, 2)),
  });
  await inspector.expectEdit("opening Aggro.json");
  expect((await inspector.state()).scenario.tables.Aggro).toEqual([
    { Id: "Mine" },
    { Id: "Envy", bAutoChase: false },
  ]);
});
