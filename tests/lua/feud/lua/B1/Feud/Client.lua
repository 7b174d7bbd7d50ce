local M = {}

function M.on_lua_message(self, owner, kind, content)
  local number = owner:GetEntityId().Value
  local place = " mod_id=Feud section=ledger key=zoi" .. number
  if kind == "feud:tell" then
    inzoi.cli.execute('toast.show message="' .. content .. '"')
  elseif kind == "feud:store" then
    inzoi.cli.execute("uimod.cfg_save" .. place .. ' value="' .. content .. '"')
  elseif kind == "feud:recall" then
    local found, _, data = inzoi.cli.execute("uimod.cfg_load" .. place)
    inzoi.message.send_to_sim(number, "feud:recalled", found and data:match('"value"%s*:%s*"([^"]*)"') or "")
  end
end

return M
