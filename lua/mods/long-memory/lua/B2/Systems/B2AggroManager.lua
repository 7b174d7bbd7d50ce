-- A resident takes each attack by the same Zoi harder than the last, and a load does not make it forget.
--
-- The idea: remembering. A load starts Lua afresh, and only the client can store anything. So Memory/Resident.lua
-- sends the grudges to lua/B1/Memory/Store.lua, and asks for them again after a load.

local grudges = require("Memory.Grudges")

local M = {}

function M.Override_AddAggro(manager, source, target, value, reason)
  if reason:lower() ~= "attackedbyother" then
    return manager:AddAggro(source, target, value, reason)
  end
  local added = manager:AddAggro(source, target, value * (1 + grudges.count(source.Value, target.Value)), reason)
  if added then
    grudges.add(source.Value, target.Value)
  end
  return added
end

return M
