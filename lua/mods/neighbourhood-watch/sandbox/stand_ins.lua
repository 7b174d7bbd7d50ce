-- Stand-ins for the parts of the game that this mod uses and Aggroscope lacks. Only tests run this file.

-- Each Zoi gets a component of its own, with these methods.
sandbox.provide("FB2BuffComponent", {
  HasBuff = function(self, buff)
    return buff == "Sleeping" and sandbox.name(self:GetOwnerEntityId()) == "Sleeper"
  end,
})

-- A command gives success, a message and its data. The player's household is the first entity alone.
sandbox.provide("household.get_members", function()
  return true, "OK", { members = { { entity_id = 1 } } }
end)

-- Asks the mod's chunk file what the game would ask it. The game's own answer here is always yes.
local function followsSchedule(name)
  local manager = { ResolveToggleOption = function() return true end }
  local zoi = inzoi.getB2Manager("FB2EntityManager"):FindCharacter(sandbox.entity(name))
  local chunk = sandbox.script("Systems.B2AutonomyOptionManager")
  return chunk.Override_ResolveToggleOption(manager, zoi, inzoi.EB1AutonomyOptionType.FollowSchedule)
end

return { followsSchedule = followsSchedule }
