// What the user typed has one owner: it is stored before it runs, and nothing that failed slips in.
import { strFromU8, unzipSync } from "fflate";
import { CHASE, expect, InspectorPage, TRIO, test } from "./support/inspector.js";
import { choose, DOUBLING, downloaded, MAIN, MODDED, pick, retype, showView } from "./support/panels.js";

const HANGING = 'local a,b=("a"):rep(2^23),("a"):rep(2^23) while a<=b do end';

const storedDrafts = (page) =>
  page.evaluate(() => Object.values(localStorage).map((text) => JSON.parse(text)));

async function luaEditor(inspector) {
  return (await showView(inspector, "lua", "Lua")).getByRole("textbox");
}

async function downloadScenario(inspector) {
  await inspector.button("File").click();
  return JSON.parse((await downloaded(inspector.button("Download the scenario"))).buffer);
}

async function hang(inspector) {
  await inspector.open(MODDED, { step: 5 });
  await retype(await luaEditor(inspector), HANGING);
  await inspector.button("Apply").click();
  await expect(inspector.messages).toContainText("Your scenario is safe");
}

test.describe("in both browsers", { tag: "@firefox" }, () => {
  test("an edit that hangs is in the draft and the link, and goes on without Lua at once", async ({
    page,
    inspector,
  }) => {
    await hang(inspector);
    expect((await storedDrafts(page))[0].scenario.files).toEqual({ [MAIN]: HANGING });
    expect((await inspector.state()).scenario.files).toEqual({ [MAIN]: HANGING });
    await page.reload();
    await expect(await luaEditor(inspector)).toHaveText(HANGING);
    await inspector.button("Go on without Lua").click();
    await expect(inspector.messages).toHaveText("Lua is switched off.Turn it on");
    await inspector.expectStep(5);
    await inspector.scrubber.press("ArrowRight");
    await inspector.expectStep(6);

    await retype(await luaEditor(inspector), DOUBLING);
    await inspector.button("Apply").click();
    await expect(inspector.panel("lua")).toContainText("ran 1 time");
  });

  test("a dropped file replaces its namesake, but an edit only once the user says so", async ({
    page,
    inspector,
  }) => {
    const path = "lua/B2/Rules/Anger.lua";
    await inspector.open({ ...TRIO, files: { [path]: "print(1)" } });
    const editor = await luaEditor(inspector);
    await retype(editor, "print('mine')");
    for (const [answer, text] of [
      ["Keep my edits", "print('mine')"],
      ["Replace them", "print(2)"],
    ]) {
      await editor.evaluate((target) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["print(2)"], "anger.lua"));
        target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      });
      await expect(page.getByRole("dialog")).toContainText("You have edited Anger.lua here");
      await inspector.button(answer).click();
      await inspector.expectEdit("opening anger.lua");
      await expect(editor).toHaveText(text);
    }
    expect((await inspector.state()).scenario.files).toEqual({ [path]: "print(2)" });
  });

  test("unapplied text stays with its own scenario, and outlives its tab", async ({
    page,
    context,
    inspector,
  }) => {
    await inspector.open(MODDED);
    const editor = await luaEditor(inspector);
    await retype(editor, "print('mine')");
    await inspector.button("Share").click();
    await expect(page.getByRole("dialog")).toContainText("leave out the unapplied changes to Main.lua");
    await inspector.button("Go to the editor").click();

    await inspector.open({ ...MODDED, title: "Another" });
    await expect(editor).toContainText("2 * value");
    await expect(inspector.button("Apply")).toBeDisabled();

    const later = new InspectorPage(await context.newPage());
    await page.close();
    await later.page.goto("./");
    await later.expectTitle("Modded");
    await expect(await luaEditor(later)).toHaveText("print('mine')");
  });

  test("Discard and Delete can be undone, and each file keeps its own undo history", async ({
    inspector,
  }) => {
    await inspector.open({ ...MODDED, files: { [MAIN]: "print(1)", "lua/B2/Other.lua": "print(2)" } });
    const editor = await luaEditor(inspector);
    const files = inspector.panel("lua").getByRole("combobox", { name: "File" });
    await editor.press("ControlOrMeta+End");
    await editor.pressSequentially(" --x");
    for (const path of ["lua/B2/Other.lua", MAIN]) await files.selectOption(path);
    await editor.press("ControlOrMeta+z");
    await expect(editor).toHaveText("print(1)");

    await retype(editor, "print(3)");
    await inspector.button("Discard").click();
    await expect(editor).toHaveText("print(1)");
    await inspector.button("Undo discarding the Lua edit").click();
    await expect(editor).toHaveText("print(3)");
    await inspector.button("Delete this file").click();
    await expect(editor).toHaveText("print(2)");
    await inspector.button(`Undo deleting ${MAIN}`).click();
    await expect(editor).toHaveText("print(3)");
  });

  test("a call that fails says why, and joins the scenario only if asked", async ({ page, inspector }) => {
    await inspector.open(TRIO, { step: 3, selected: "Mina" });
    const api = await showView(inspector, "api", "API");
    await pick(api, "Call", "AddAggro");
    await api.getByLabel("InAggroValue").fill("0");
    await page.keyboard.press("Enter");
    await expect(api.getByRole("alert")).toContainText("Mina");
    await pick(api, "Call", "RunLua");
    await api.getByRole("form").getByRole("textbox").fill("error('no luck')");
    await api.getByRole("button", { name: "Call", exact: true }).click();
    await expect(api.getByRole("alert")).toContainText("no luck");

    await inspector.button("Lua console").click();
    await api.getByRole("textbox", { name: "Lua code" }).fill("sandbox.Destroy('Jun') pritn(1)");
    await page.keyboard.press("Enter");
    await expect(api.getByRole("list", { name: "Console output" })).toContainText(
      "has not joined the scenario",
    );
    const untouched = await inspector.state();
    expect(untouched.scenario.calls).toBeUndefined();
    await expect(page.getByRole("grid", { name: "Event log" })).not.toContainText("Destroyed");

    await inspector.button("Keep it anyway").click();
    await inspector.expectEdit("RunLua");
    await expect(page.getByRole("grid", { name: "Event log" })).toContainText("Destroyed");
  });

  test("blank names are refused, and a refusal names no place in JSON that was never shown", async ({
    page,
    inspector,
  }) => {
    await inspector.open(MODDED);
    await showView(inspector, "pseudo", "Pseudo");
    await page.getByLabel("Slot name").fill("  ");
    await inspector.button("Save").click();
    await luaEditor(inspector);
    await inspector.button("New file").click();
    await page.getByRole("textbox", { name: "Path" }).fill("  ");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog")).toBeVisible();
    await page.getByRole("textbox", { name: "Path" }).fill("../out.lua");
    await page.keyboard.press("Enter");
    await inspector.button("Apply").click();
    await expect(inspector.panel("lua").getByRole("alert")).toContainText("../out.lua");
    await expect(inspector.panel("lua").getByRole("alert")).not.toContainText(/\d:\d/);
    await expect(inspector.button("Undo")).toBeDisabled();
  });
});

// Playwright cannot take a download from, or give a file to, the system's Firefox.
test("downloads take what the editors show, even while the run hangs", async ({ page, inspector }) => {
  await hang(inspector);
  expect((await downloadScenario(inspector)).files).toEqual({ [MAIN]: HANGING });
  await inspector.button("Cancel").click();
  await expect(inspector.panel("lua").getByRole("status")).toHaveText("Not applied yet");

  const { buffer } = await downloaded(inspector.button("Download the mod as a zip"));
  expect(strFromU8(unzipSync(buffer)[MAIN])).toBe(HANGING);

  const data = await showView(inspector, "data", "Data", "Scenario JSON");
  await retype(data.getByRole("textbox"), '{"title": "Typed"}');
  await inspector.button("File").click();
  await inspector.button("Download the scenario").click();
  await expect(page.getByRole("dialog")).toContainText(`in the same place: files.${MAIN}.`);
  const joined = await downloaded(inspector.button("Use the scenario's"));
  expect(JSON.parse(joined.buffer)).toEqual({ format: 1, title: "Typed", files: { [MAIN]: HANGING } });
});

test("a save from another scenario is refused at once, and leaves nothing behind", async ({ inspector }) => {
  const calls = [
    { call: "AddAggro", args: ["Mina", "Jun", 5, "Provoked"] },
    { call: "Save", args: ["there"] },
  ];
  const tables = { Timeline: [{ Id: "Day", Schedules: [] }] };
  await inspector.open({
    ...CHASE,
    tables,
    calls,
    entities: [{ name: "Mina", timeline: "Day" }, { name: "Jun" }],
  });
  const pseudo = await showView(inspector, "pseudo", "Pseudo");
  const save = await downloaded(inspector.button("Download there"));
  await inspector.open(TRIO);
  await choose(inspector.button("Load a save file"), save);
  await expect(pseudo.getByRole("alert")).toContainText(/does not fit this scenario.*Day/);
  expect((await inspector.state()).scenario).toEqual({ format: 1, ...TRIO });
  await expect(inspector.button("Undo")).toBeDisabled();
});

test("a console entry that hangs is in the draft, and cancelling a redo does not redo it", async ({
  page,
  inspector,
}) => {
  await inspector.open(TRIO, { step: 5 });
  const api = await showView(inspector, "api", "API", "Lua console");
  await api.getByRole("textbox", { name: "Lua code" }).fill(HANGING);
  await page.keyboard.press("Enter");
  await inspector.expectEdit("RunLua");
  expect((await storedDrafts(page))[0].scenario.calls).toEqual([
    { step: 5, call: "RunLua", args: [HANGING] },
  ]);
  await expect(inspector.messages).toContainText("not answering");
  await inspector.button("Undo RunLua").click();
  await inspector.button("Redo RunLua").click();
  await inspector.expectEdit("RunLua");
  await inspector.button("Cancel").click();
  await expect(inspector.button("Redo RunLua")).toBeEnabled();
  await expect(inspector.messages).toContainText("Could not redo.");
  await inspector.drag([0, 300], [0, -300]);
  await expect(inspector.messages).toBeEmpty();
  expect((await inspector.state()).scenario.calls).toMatchObject([{ call: "Teleport" }]);
});
