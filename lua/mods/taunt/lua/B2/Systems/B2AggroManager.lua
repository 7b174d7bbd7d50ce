-- A taunt always takes the top place, whatever its value.
--
-- The idea: a patch (Content/JsonPatch/Aggro_patch.json) adds a reason, and the override reads the manager's
-- state to decide what that reason is worth.

local function totalOf(entry)
  local total = 0
  for _, bucket in ipairs(entry.Reasons) do
    total = total + bucket.Value
  end
  return total
end

-- The source's total on the target, and its other entries, the largest first.
local function standing(manager, source, target)
  local own, rivals = 0, {}
  for _, entry in ipairs(manager:GetEntries(source)) do
    if entry.TargetEntityId == target then
      own = totalOf(entry)
    else
      rivals[#rivals + 1] = entry
    end
  end
  table.sort(rivals, function(a, b) return totalOf(a) > totalOf(b) end)
  return own, rivals
end

local function taunt(manager, source, target, value)
  local own, rivals = standing(manager, source, target)
  -- A source with all the targets that it may have would turn the taunter away, so the least of them goes.
  if own == 0 and #rivals >= manager:GetSetting().MaxTargetsPerSource then
    manager:RemoveAggroForTarget(source, table.remove(rivals).TargetEntityId)
  end

  local best = rivals[1] and totalOf(rivals[1]) or 0
  local added = manager:AddAggro(source, target, math.max(value, best + 1 - own), "Taunted")

  -- No total can pass MaxAggro, and of equal totals the older wins. So a rival that is still level loses a point.
  own, rivals = standing(manager, source, target)
  for _, rival in ipairs(rivals) do
    if added and totalOf(rival) >= own then
      manager:DecreaseAggroByTargetReason(source, rival.TargetEntityId, rival.Reasons[1].Reason, 1)
    end
  end
  return added
end

local M = {}

function M.Override_AddAggro(manager, source, target, value, reason)
  local canTaunt = source ~= target and inzoi.getB2Manager("FB2EntityManager"):FindCharacter(target) ~= nil
  if reason:lower() == "taunted" and canTaunt then -- Reasons ignore letter case.
    return taunt(manager, source, target, value)
  end
  return manager:AddAggro(source, target, value, reason)
end

return M
