-- Bound to the aggro manager, so its overrides are handed `self`, then the manager, then their own parameters.

local roster = require("Guards.Roster")

-- In lower case, since reasons ignore letter case.
local CRIMES = { attackedbyother = true, itemstolen = true }

local M = {}

function M.Override_AddAggro(self, manager, source, target, value, reason)
  if roster[source.Value] and CRIMES[reason:lower()] then
    reason = "Aggro_Police_Arrest"
  end
  return manager:AddAggro(source, target, value, reason)
end

return M
