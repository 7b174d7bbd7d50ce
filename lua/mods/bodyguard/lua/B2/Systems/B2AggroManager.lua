-- Whoever would attack the player's Zoi gets a guard instead, while one is near.
--
-- The idea: an override may pass on other arguments than it was given.

local REACH_CM = 600

local function isGuard(zoi)
  return zoi:GetCharacterGroupType() == inzoi.EB1CharacterGroupType.ServiceNpc
end

-- The id of a guard who stands between this attacker and the star, or nil.
local function findGuard(attackerId, starId)
  local entities = inzoi.getB2Manager("FB2EntityManager")
  local attacker, star = entities:FindCharacter(attackerId), entities:FindCharacter(starId)
  if not attacker or not star or isGuard(attacker) or attackerId == starId then
    return nil
  end
  local there = star:GetLocation()
  local zois = entities:GetAllEntities(inzoi.EB2EntityType.Character)
  for index = 1, zois:Num() do
    local here = zois[index]:GetLocation()
    local dx, dy = here.X - there.X, here.Y - there.Y
    if isGuard(zois[index]) and dx * dx + dy * dy <= REACH_CM * REACH_CM then
      return zois[index]:GetEntityId()
    end
  end
  return nil
end

local M = {}

function M.Override_AddAggro(manager, source, target, value, reason)
  local isAttack = reason:lower() == "attackedbyother" -- Reasons ignore letter case.
  if isAttack and inzoi.entity.is_possessed(target.Value) then
    target = findGuard(source, target) or target
  end
  return manager:AddAggro(source, target, value, reason)
end

return M
