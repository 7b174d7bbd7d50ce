import { CHASE, expect, TRIO, test } from "../support/inspector.js";
import { downloaded, MAIN, pick } from "../support/panels.js";

const AVENGED = {
  ...CHASE,
  tables: {
    Aggro: [{ Id: "AttackedByOther", OnArrivedScriptIdList: ["Avenge"] }],
    Script: [
      {
        Id: "Avenge",
        Scripts: [{ Executes: [{ Command: "AddAggro", BaseObject: "Target", S1: "ItemStolen", F1: 7 }] }],
      },
    ],
  },
};

test("events are filtered, a click seeks, and a cause is followed back @firefox", async ({
  inspector,
  page,
}) => {
  await inspector.open(AVENGED, { step: 200 });
  const events = inspector.panel("events");
  const rows = events.getByRole("row");
  await pick(events, "Filter by entity", "Sora");
  await expect(rows).toHaveText([/Sora.*Spawned/]);
  await events.getByRole("combobox", { name: "Filter by entity" }).fill("ju");
  await events.getByRole("searchbox").fill("arrivalfired ");
  await expect(rows).toHaveText([/Mina's arrival at Jun/, /Jun's arrival at Mina/]);
  await inspector.button("Clear filters").click();

  await inspector.button("Types").click();
  await inspector.button("AggroAdded").click();
  await page.keyboard.press("Escape");
  await expect(rows).toHaveCount(2);
  await rows.first().click();
  await inspector.expectStep(0);
  await expect(rows.locator("[data-ahead=true]")).toHaveCount(1);

  await events.getByRole("searchbox").fill("itemstolen");
  await expect(rows).toHaveCount(1);
  await rows.click();
  await inspector.expectStep(90);
  await events.getByRole("button", { name: "because, at step 90" }).first().click();
  await expect(events.getByRole("heading")).toHaveText("ArrivalFired · step 90");
  await expect(events.getByRole("list", { name: "Causes" })).toBeInViewport({ ratio: 1 });
});

test("a warning leads to its line", async ({ inspector }) => {
  await inspector.open({ ...TRIO, files: { [MAIN]: ["local a = 1", "", "error('boom')", "return a"] } });
  await inspector.panel("events").getByRole("button", { name: "Main.lua:3" }).click();
  await expect(inspector.panel("lua").locator(".cm-focused .cm-activeLine")).toHaveText("error('boom')");
});

test("a full log is paged from end to end @firefox", async ({ inspector }) => {
  const talk = (from) => ({
    step: 0,
    call: "RunLua",
    args: [`for i = ${from}, ${from + 49_999} do print("line " .. i) end`],
  });
  await inspector.open({ ...TRIO, calls: [1, 50_001, 100_001, 150_001, 200_001].map(talk) });
  const log = inspector.panel("events").getByRole("grid");
  await expect(log).toHaveAttribute("aria-rowcount", "250000");
  await expect(inspector.panel("events")).toContainText("no room for the first 3 events");
  await expect(log.getByText(/line 250000\b/)).toBeInViewport();

  await log.hover();
  await log.page().mouse.wheel(0, -26 * 100_000);
  await expect(log.getByText(/line 149999\b/)).toBeInViewport();
  await log.press("Home");
  await expect(log.getByText(/line 1\b/)).toBeInViewport();
  expect(await log.getByRole("row").count()).toBeLessThan(50);
  await inspector.button("Follow the cursor").click();
  await expect(log.getByText(/line 250000\b/)).toBeInViewport();
});

test("the log downloads as JSON Lines, and as CSV in which no cell is a formula", async ({ inspector }) => {
  const names = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", 'a,"b"', "미나"];
  await inspector.open({ title: "Cells", entities: names.map((name) => ({ name })) });
  const save = async (format) => {
    await inspector.button("Download these events").click();
    return downloaded(inspector.button(format));
  };

  const lines = (await save("JSON Lines")).buffer.toString().trim().split("\n");
  expect(lines.map((line) => JSON.parse(line).source)).toEqual(names);

  const { name, buffer } = await save("CSV");
  const csv = buffer.toString();
  expect([name, csv[0]]).toEqual(["cells-events.csv", "\uFEFF"]);
  const cells = csv
    .match(/"([^"]|"")*"|[^,\r\n]+/g)
    .map((cell) => cell.replace(/^"|"$/g, "").replaceAll('""', '"'));
  expect(cells.filter((cell) => /^[=+\-@\t]/.test(cell))).toEqual([]);
  expect(cells).toEqual(expect.arrayContaining(["'=1+1", "'@cmd", 'a,"b"', "미나"]));
});
