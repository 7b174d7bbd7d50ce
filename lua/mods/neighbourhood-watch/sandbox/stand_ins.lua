-- Stand-ins for the parts of the game that this mod uses and Aggroscope lacks. Only tests run this file.

-- Each Zoi gets a component of its own, with these methods.
sandbox.provide("FB2BuffComponent", {
  HasBuff = function(self, buff)
    return buff == "Sleeping" and sandbox.name(self:GetOwnerEntityId()) == "Sleeper"
  end,
})

-- A command gives success, a message and its data. The player's household is the player alone.
sandbox.provide("household.get_members", function()
  return true, "OK", { members = { { entity_id = sandbox.entity("Player").Value } } }
end)
