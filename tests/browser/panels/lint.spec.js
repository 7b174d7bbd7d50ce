import { CHASE, expect, test } from "../support/inspector.js";
import { MAIN, showView } from "../support/panels.js";

const IDLE = `return { on_end = function()
  inzoi.cli.execute("enviroment.get_state")
  inzoi.getB2Manager("FB2WeatherManager"):IsPouring()
end }`;

const DEFINITIONS = `---@meta
---@class FB2WeatherManager
local FB2WeatherManager = {}
function FB2WeatherManager:IsRaining() end`;

test("lines that never run are checked, and against dropped definitions too", async ({ inspector, page }) => {
  await inspector.open({ ...CHASE, files: { [MAIN]: IDLE } });
  const lua = await showView(inspector, "lua", "Lua");
  await expect(lua).toContainText('Did you mean "environment.get_state"?');
  await expect(lua).not.toContainText("no FB2WeatherManager.IsPouring");

  const dataTransfer = await page.evaluateHandle((text) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([text], "weather.lua"));
    return dropped;
  }, DEFINITIONS);
  await lua.getByRole("textbox").dispatchEvent("drop", { dataTransfer });
  await expect(lua).toContainText("no FB2WeatherManager.IsPouring");
  expect(JSON.stringify(await inspector.state())).not.toContain("IsRaining");
});
