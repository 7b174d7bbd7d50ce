-- Guards do not fight back: they arrest.
--
-- The idea: bindings. lua_manifest.json binds this script to each Zoi of the group Guard, with a `self` of its
-- own, and Orders.lua to the aggro manager.

local roster = require("Guards.Roster")

local M = {}

function M.on_begin(self, owner)
  self.number = owner:GetEntityId().Value
  roster[self.number] = true
end

function M.on_end(self, owner)
  roster[self.number] = nil
end

return M
