-- A taunt always takes the top place, whatever its value.
--
-- The idea: a patch (Content/JsonPatch/Aggro_patch.json) adds a reason, and the override reads the manager's
-- state to decide what that reason is worth.

require("Systems.B2AggroManager")

local function totalOf(entry)
  local total = 0
  for _, bucket in ipairs(entry.Reasons) do
    total = total + bucket.Value
  end
  return total
end

-- How much more aggro the source needs on the target for it to come first.
local function shortfall(source, target)
  local own, best = 0, 0
  for _, entry in ipairs(FB2AggroManager:GetEntries(source)) do
    if entry.TargetEntityId == target then
      own = totalOf(entry)
    else
      best = math.max(best, totalOf(entry))
    end
  end
  return best + 1 - own
end

FB2AggroManager.Override_AddAggro = function(source, target, value, reason)
  if reason == "Taunted" then
    value = math.max(value, shortfall(source, target))
  end
  return FB2AggroManager:AddAggro(source, target, value, reason)
end
