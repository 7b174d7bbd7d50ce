-- The client's half. In the game, mod_id is the name of the mod's folder.

local PLACE = " mod_id=LongMemory section=grudges key=zoi"

local M = {}

function M.on_lua_message(self, owner, kind, content)
  if kind == "longmemory:store" then
    local number, text = content:match("^(%d+) (.+)$")
    inzoi.cli.execute("uimod.cfg_save" .. PLACE .. number .. " value=" .. text)
  elseif kind == "longmemory:recall" then
    local found, _, data = inzoi.cli.execute("uimod.cfg_load" .. PLACE .. content)
    local text = found and data and data:match('"value"%s*:%s*"([^"]*)"')
    inzoi.message.send_to_sim(tonumber(content), "longmemory:recalled", text or "")
  end
end

return M
