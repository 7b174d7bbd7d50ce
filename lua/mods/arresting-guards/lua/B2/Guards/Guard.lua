-- Guards do not fight back: they arrest.
--
-- The idea: bindings. lua_manifest.json binds this script to each Zoi of the group ServiceNpc, with a `self` of
-- its own, and Orders.lua to the aggro manager. The game has eight groups, and in this town those are the guards.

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
