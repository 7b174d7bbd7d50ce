local rules = require("Feud.Rules")

local M = {}

function M.Override_AddAggro(manager, source, target, value, reason)
  local added = manager:AddAggro(source, target, value, reason)
  if added and reason:lower() == "attackedbyother" then
    rules.onAttack(source.Value, target.Value)
  end
  return added
end

function M.Override_NotifyChaseArrived(manager, source, target)
  local reason = manager:GetTopReason(source)
  manager:NotifyChaseArrived(source, target)
  if reason == "CallToEat" then
    rules.onMeal(source.Value, target.Value)
  end
end

return M
