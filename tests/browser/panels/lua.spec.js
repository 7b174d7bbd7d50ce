import { CHASE, expect, test } from "../support/inspector.js";
import { DOUBLING, MAIN, MODDED, retype, showView } from "../support/panels.js";

test("all 17 starters load without a warning and leave the run as it was", async ({ inspector, page }) => {
  await inspector.open(CHASE, { step: 100 });
  const { made } = await inspector.state();
  const lua = await showView(inspector, "lua", "Lua");
  const starters = page.getByRole("button", { name: /^Override \w+$/ });
  await expect(starters).toHaveCount(17);
  await starters.first().click();
  for (let index = 1; index < 17; index++) {
    await expect(lua.getByRole("textbox")).toBeFocused();
    await inspector.button("Add an override").press("Enter");
    await starters.nth(index).press("Enter");
  }
  await inspector.button("Apply").click();

  await expect(lua).toContainText("17 overrides in force");
  await expect(lua.getByRole("listitem").filter({ hasText: "NotifyChaseArrived" })).toContainText(
    "ran 1 time",
  );
  await expect(lua.getByRole("alert")).toHaveCount(0);
  expect((await inspector.state()).made).toEqual(made);
});

test("an edit replays to the same step, and failing Lua is marked at its line @firefox", async ({
  inspector,
  page,
}) => {
  await inspector.open(MODDED, { step: 40, selected: "Mina" });
  const lua = await showView(inspector, "lua", "Lua");
  const editor = lua.getByRole("textbox", { name: MAIN });
  await retype(editor, DOUBLING.replace("2 * value", "value * * 3"));
  await editor.press("ControlOrMeta+Enter");
  await expect(lua.getByRole("alert")).toContainText(`${MAIN}:2`);
  await expect(lua.locator(".cm-lintRange-error").first()).toContainText("return");

  await retype(editor, DOUBLING.replace("2 *", "3 *"));
  await expect(lua.getByRole("status")).toHaveText("Not applied yet");
  await expect(page.getByText("Draft saved")).toBeVisible();
  await page.reload();
  await inspector.show("Lua");
  await expect(editor).toContainText("3 * value");
  await inspector.button("Apply").click();
  await expect(lua).toContainText("ran 1 time");
  await expect(lua.getByRole("alert")).toHaveCount(0);
  await inspector.expectStep(40);
  await inspector.show("Details");
  await expect(inspector.panel("details").locator(".reason")).toContainText("150");
});

test("completion knows the calls, and files are made, refused and deleted", async ({ inspector, page }) => {
  await inspector.open(MODDED);
  const lua = await showView(inspector, "lua", "Lua");
  const create = async (path) => {
    await inspector.button("New file").click();
    await page.getByRole("textbox", { name: "Path" }).fill(path);
    await page.keyboard.press("Enter");
    return lua.getByRole("textbox", { name: path });
  };
  const editor = await create("sandbox/setup.lua");
  await editor.pressSequentially("FB2AggroManager:GetTopT");
  await lua.getByRole("option", { name: "GetTopTarget" }).click();
  await expect(editor).toHaveText("FB2AggroManager:GetTopTarget(sourceEntityId)");
  await inspector.button("Discard").click();

  await (await create("../escape.lua")).fill("print(1)");
  await inspector.button("Apply").click();
  await expect(lua.getByRole("alert")).toContainText("../escape.lua");
  await expect(lua.getByRole("textbox")).toHaveText("print(1)");
  await inspector.button("Delete this file").click();
  await expect(lua.getByRole("textbox", { name: MAIN })).toBeVisible();
  await inspector.button("Delete this file").click();
  await expect(lua).toContainText("Change the rules in Lua");
  await inspector.expectEdit(`deleting ${MAIN}`);
});

test("an error opens the debugger on the pass that failed, and any other can be seen", async ({
  inspector,
}) => {
  const code =
    "FB2AggroManager.Override_AddAggro = function()\n  for n = 1, 300 do\n    assert(n < 280)\n  end\nend";
  const calls = [{ ...CHASE.calls[0], step: 20 }];
  await inspector.open({ ...CHASE, calls, files: { [MAIN]: code } }, { step: 40 });
  await inspector.panel("events").getByRole("button", { name: "Main.lua:3" }).click();
  const pane = inspector.page.getByRole("region", { name: "Debugger" });
  await expect(pane).toContainText("It failed here");
  await inspector.expectStep(20);
  await expect(pane.getByRole("definition")).toHaveText("280");
  await pane.getByRole("spinbutton").fill("123");
  await expect(pane.getByRole("definition")).toHaveText("123");
});

test("a mod's tests are listed, a failing one opens at its step, and an edit runs them again", async ({
  inspector,
}) => {
  const SPEC = "tests/chase_spec.lua";
  const spec = `describe("a chase", function()
  before_each(function() sandbox.start("tests/town.json") end)
  it("starts calm", function() assert.are.equal(0, sandbox.CountEvents({ type = "ChaseStarted" })) end)
  it("is worth thrice", function()
    FB2AggroManager:AddAggro(sandbox.entity("Mina"), sandbox.entity("Jun"), 50, "AttackedByOther")
    sandbox.step(40)
    assert.are.equal(150, FB2AggroManager:GetTopEntry(sandbox.entity("Mina")).Total)
  end)
  pending("ends")
end)`;
  const town = { entities: [{ name: "Mina" }, { name: "Jun", position: [1000, 0] }] };
  await inspector.open({ ...MODDED, files: { ...MODDED.files, [SPEC]: spec, "tests/town.json": town } });
  const lua = await showView(inspector, "lua", "Lua");
  await expect(lua).toContainText("3 tests: 1 failed, 1 pending, 1 passed");
  await lua.getByRole("button", { name: /is worth thrice/ }).click();
  await inspector.expectStep(40);
  await inspector.expectTitle("a chase is worth thrice");
  await expect(lua.getByRole("alert")).toContainText(`${SPEC}:7`);

  await lua.getByRole("combobox", { name: "File" }).selectOption(MAIN);
  await retype(lua.getByRole("textbox", { name: MAIN }), DOUBLING.replace("2 *", "3 *"));
  await inspector.button("Apply").click();
  await expect(lua).toContainText("3 tests: 1 pending, 2 passed");
});
