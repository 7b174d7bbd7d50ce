local M = {}

function M.Override_AddAggro(manager, source, target, value, reason)
  if value > 500 and manager:HasActiveAggro(source) then
    manager:DecreaseAggroByReason(source, reason, 10)
  end
  return manager:AddAggro(source, target, value, reason)
end

return M
