-- Shopkeepers are pacifists, and never hold a grudge.
--
-- The idea: an override replaces the game's function. This file loads because of its name and place, and the
-- overrides in the table that it returns are handed the manager first. Call the same function on that manager to
-- run the game's own body, or return without calling it to refuse.

-- Lua cannot read a reason's disposition, so the friendly ones are listed. Reasons ignore letter case.
local FRIENDLY = { calltoeat = true }

local function isPacifist(id)
  local zoi = inzoi.getB2Manager("FB2EntityManager"):FindCharacter(id)
  return zoi ~= nil and zoi:GetCharacterGroupType() == inzoi.EB1CharacterGroupType.ShopNpc
end

local M = {}

function M.Override_AddAggro(manager, source, target, value, reason)
  if isPacifist(source) and not FRIENDLY[reason:lower()] then
    return false
  end
  return manager:AddAggro(source, target, value, reason)
end

return M
