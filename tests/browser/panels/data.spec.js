import { CHASE, expect, test } from "../support/inspector.js";
import { choose, downloaded, enter, retype, showView } from "../support/panels.js";

test("a setting is applied, refused in place, and reset", async ({ inspector }) => {
  await inspector.open(CHASE, { step: 10 });
  const data = await showView(inspector, "data", "Data");
  const field = data.getByRole("textbox", { name: "MaxAggro" });
  await field.fill("0");
  await field.press("Enter");
  await expect(data.getByRole("alert")).toContainText("1");
  await expect(field).toHaveValue("0");

  await field.fill("30");
  await field.press("Tab");
  await expect(data.getByRole("alert")).toHaveCount(0);
  await inspector.show("Details");
  await expect(inspector.panel("details").getByRole("row", { name: "Mina" })).toContainText("Jun30");

  await inspector.show("Data");
  await inspector.button("Reset MaxAggro").click();
  await expect(field).toHaveValue("300");
  await expect(inspector.button("Reset MaxAggro")).toBeHidden();
  expect((await inspector.state()).scenario.settings).toEqual(CHASE.settings);
});

test("a starter row keeps its other fields when one changes, and rows are added", async ({ inspector }) => {
  await inspector.open(CHASE);
  const data = await showView(inspector, "data", "Data", "Aggro table");
  await data.getByRole("button", { name: "AttackedByOther" }).click();
  await data.getByLabel("Disposition").selectOption("Neutral");
  await expect(data.getByRole("button", { name: "AttackedByOther" })).toContainText("Neutral, chases");

  await data.getByLabel("Id of a new reason").fill("Insulted");
  await inspector.button("Add row").click();
  await expect(data.getByRole("button", { name: "Insulted" })).toHaveAttribute("aria-expanded", "true");
  await data.getByRole("switch", { name: "bAutoChase" }).click();
  await expect(data.getByRole("button", { name: "Insulted" })).toContainText("instant");
  expect((await inspector.state()).scenario.tables.Aggro).toMatchObject([
    { Id: "AttackedByOther", Disposition: "Neutral", OnTriggeredEmotionId: "Angry" },
    { Id: "Insulted", bAutoChase: false },
  ]);
});

test("bad JSON is marked in place and kept, and good JSON is applied", async ({ inspector }) => {
  await inspector.open(CHASE, { step: 10 });
  const data = await showView(inspector, "data", "Data", "Scenario JSON");
  const editor = data.getByRole("textbox");
  const text = (speed) => `{"title": "Solo", // one\n"entities": [{"name": "Mina", "speed": ${speed}}]}`;
  await retype(editor, text('"fast"'));
  await inspector.button("Apply").click();
  await expect(data.getByRole("alert")).toContainText("entities[0].speed");
  await expect(data.locator(".cm-lintRange-error")).toContainText(/fast|speed/);
  await inspector.expectTitle("Chase");

  await retype(editor, text(100));
  await editor.press("ControlOrMeta+Enter");
  await inspector.expectTitle("Solo");
  await inspector.expectStep(10);
  await expect(inspector.button("Apply")).toBeDisabled();
});

const VILLAGE = {
  title: "Village",
  sites: [{ name: "Mill", position: [0, 0] }],
  tables: { Timeline: [{ Id: "Day", Schedules: [{ StartTime: 900, EndTime: 1700, Site: "Mill" }] }] },
  entities: [
    { name: "Near" },
    { name: "Far", count: 3, level: "SLOD2", timeline: "Day" },
    { name: "Away", count: 2, state: "TimelineSimulateOnly", timeline: "Day" },
  ],
};

test("pseudo counts, switches the cheat, and saves and loads through a file", async ({ inspector }) => {
  await inspector.open(VILLAGE, { step: 2 });
  const pseudo = await showView(inspector, "pseudo", "Pseudo");
  const levels = pseudo.locator("tbody tr");
  await expect(levels).toHaveText(["SLOD0120", "SLOD1000", "SLOD2300"]);
  await expect(pseudo.getByRole("list", { name: "Tasks of parked entities" })).toContainText(
    "Away2TimelineMon 09:00",
  );

  await pseudo.getByRole("switch").click();
  await expect(levels.last()).toHaveText("SLOD2003");
  await expect(pseudo.getByRole("list", { name: "Tracked entities" }).getByRole("listitem")).toHaveCount(3);
  await inspector.button("Save").click();
  const save = await downloaded(inspector.button("Download quick"));
  await inspector.button("Load quick").click();
  await expect(pseudo.getByRole("switch")).not.toBeChecked();

  await inspector.open({ ...VILLAGE, title: "Deserted", entities: [] });
  await inspector.show("Pseudo");
  await choose(inspector.button("Load a save file"), { ...save, buffer: save.buffer.subarray(0, 200) });
  await expect(pseudo.getByRole("alert")).toContainText("quick.save.json");
  await choose(inspector.button("Load a save file"), save);
  await expect(levels).toHaveText(["SLOD0120", "SLOD1000", "SLOD2300"]);
});

test("a scenario is titled, and its entities renamed and added, without any JSON", async ({ inspector }) => {
  await inspector.open(CHASE);
  const data = await showView(inspector, "data", "Data", "Setup");
  const field = (name) => data.getByRole("textbox", { name, exact: true });
  await enter(field("title"), "Mine");
  await data.getByRole("button", { name: "Mina" }).click();
  await enter(field("name"), "Hana");
  await inspector.button("Add someone").click();
  await inspector.expectEdit("adding Ara");
  const { title, entities, calls } = (await inspector.state()).scenario;
  expect([title, ...entities.map(({ name }) => name)]).toEqual(["Mine", "Hana", "Jun", "Sora", "Ara"]);
  expect(calls[0].args.slice(0, 2)).toEqual(["Hana", "Jun"]);
});
