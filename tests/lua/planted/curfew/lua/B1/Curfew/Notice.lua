local M = {}

function M.on_lua_message(_self, _owner, kind)
  if kind == "curfew:hello" then
    inzoi.cli.execute('toast.show message="Be home by midnight" lifetime=3')
  elseif kind == "curfew:remember" then
    inzoi.cli.execute("uimod.cfg_save mod_id=Curfew section=notes key=warned value=1")
  end
end

return M
