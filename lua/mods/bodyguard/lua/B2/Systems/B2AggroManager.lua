-- Whoever would attack the star gets the bodyguard instead, while the bodyguard is near.
--
-- The idea: a chunk file. It loads because of its name and place, and the overrides in the table that it
-- returns are handed the manager first. An override may pass on other arguments than it was given.

local STAR, BODYGUARD = 1, 2
local REACH_CM = 600

local function idOf(number)
  local id = inzoi.FB1EntityId()
  id.Value = number
  return id
end

local function bodyguardIsNear()
  local entities = inzoi.getB2Manager("FB2EntityManager")
  local star, bodyguard = entities:FindCharacter(idOf(STAR)), entities:FindCharacter(idOf(BODYGUARD))
  if not star or not bodyguard then
    return false
  end
  local a, b = star:GetLocation(), bodyguard:GetLocation()
  local dx, dy = a.X - b.X, a.Y - b.Y
  return dx * dx + dy * dy <= REACH_CM * REACH_CM
end

local M = {}

function M.Override_AddAggro(manager, source, target, value, reason)
  local isAttack = reason:lower() == "attackedbyother" -- Reasons ignore letter case.
  local isStranger = source.Value ~= STAR and source.Value ~= BODYGUARD
  if isAttack and isStranger and target.Value == STAR and bodyguardIsNear() then
    target = idOf(BODYGUARD)
  end
  return manager:AddAggro(source, target, value, reason)
end

return M
