-- On the hour, the town's residents forgive each other. They do not forgive passers-by.
--
-- The idea: not every mod needs an override. This one listens to a game event and walks the manager's
-- ActiveAggros, which is a copy, so it is safe to remove aggro along the way.

-- Lua cannot read a reason's disposition, so the friendly ones are listed.
local FRIENDLY = { CallToEat = true }

local function isResident(id)
  local zoi = inzoi.getB2Manager("FB2EntityManager"):FindCharacter(id)
  return zoi ~= nil and zoi:GetCharacterGroupType() == inzoi.EB1CharacterGroupType.ResidenceFamily
end

inzoi.event.on("time.hour_changed", function(event)
  local aggro = inzoi.getB2Manager("FB2AggroManager")
  for source, state in pairs(aggro.ActiveAggros) do
    for _, entry in ipairs(state.Entries) do
      local target = entry.TargetEntityId
      if isResident(source) and isResident(target) and aggro:HasHostileAggroTarget(source, target) then
        for _, bucket in ipairs(entry.Reasons) do
          if not FRIENDLY[bucket.Reason] then
            aggro:DecreaseAggroByTargetReason(source, target, bucket.Reason, bucket.Value)
          end
        end
        print(("%d forgives %d at %d o'clock"):format(source.Value, target.Value, event.hour))
      end
    end
  end
end)
