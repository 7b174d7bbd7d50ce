-- A neighbour who is after a thief does not leave for work.
--
-- This is the chunk file of a manager that Aggroscope lacks. Nothing calls it here, so the test allows the one
-- warning that says so, and calls it through sandbox.script.

local onDuty = require("Watch.OnDuty")

local M = {}

function M.Override_ResolveToggleOption(manager, zoi, option)
  local id = zoi:GetEntityId()
  local isBusy = onDuty[id.Value] and inzoi.getB2Manager("FB2AggroManager"):HasActiveAggro(id)
  if isBusy and option == inzoi.EB1AutonomyOptionType.FollowSchedule then
    return false
  end
  return manager:ResolveToggleOption(zoi, option)
end

return M
