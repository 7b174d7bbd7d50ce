-- Couriers and the other service Zois go on ticking while the SLOD2 cheat puts the rest to sleep.
--
-- The idea: the pseudo-simulation manager has override points too, and one rule may need several. The cheat
-- can switch a Zoi off in two ways: when it starts, and when that Zoi enters SLOD2 later.

local function isSpared(zoi)
  return zoi:GetCharacterGroupType() == inzoi.EB1CharacterGroupType.ServiceNpc
end

local M = {}

function M.Override_DisableB2TickForSLOD2Entities(manager)
  local ticking = {}
  local zois = inzoi.getB2Manager("FB2EntityManager"):GetAllEntities(inzoi.EB2EntityType.Character)
  for index = 1, zois:Num() do
    if isSpared(zois[index]) and zois[index]:IsTickEnabledRaw() then
      ticking[#ticking + 1] = zois[index]
    end
  end

  local count = manager:DisableB2TickForSLOD2Entities()
  for _, zoi in ipairs(ticking) do
    if not zoi:IsTickEnabledRaw() then
      zoi:SetTickEnabled(true)
      count = count - 1
    end
  end
  return count
end

function M.Override_OnEntitySimulationLevelChanged_ForTickDisable(manager, entity, before, now)
  if not isSpared(entity) or now ~= inzoi.EB1SimulationLevel.SLOD2 then
    manager:OnEntitySimulationLevelChanged_ForTickDisable(entity, before, now)
  end
end

return M
