-- One Zoi goes on ticking while the SLOD2 cheat puts the rest to sleep.
--
-- The idea: the pseudo-simulation manager has override points too, and one rule may need several. The cheat
-- can switch a Zoi off in two ways: when it starts, and when that Zoi enters SLOD2 later.

require("Systems.B2PseudoSimulationManager")

local spared = inzoi.FB1EntityId()
spared.Value = 1

FB2PseudoSimulationManager.Override_DisableB2TickForSLOD2Entities = function()
  local zoi = inzoi.getB2Manager("FB2EntityManager"):FindCharacter(spared)
  local wasTicking = zoi ~= nil and zoi:IsTickEnabledRaw()
  local count = FB2PseudoSimulationManager:DisableB2TickForSLOD2Entities()
  if zoi and wasTicking and not zoi:IsTickEnabledRaw() then
    zoi:SetTickEnabled(true)
    count = count - 1
  end
  return count
end

FB2PseudoSimulationManager.Override_OnEntitySimulationLevelChanged_ForTickDisable = function(entity, before, now)
  if entity:GetEntityId() ~= spared or now ~= inzoi.EB1SimulationLevel.SLOD2 then
    FB2PseudoSimulationManager:OnEntitySimulationLevelChanged_ForTickDisable(entity, before, now)
  end
end
