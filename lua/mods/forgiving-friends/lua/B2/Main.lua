-- On the hour, friends forgive each other.
--
-- The idea: not every mod needs an override. This one listens to a game event and walks the manager's
-- ActiveAggros, which is a copy, so it is safe to remove aggro along the way.

local aggro = inzoi.getB2Manager("FB2AggroManager")

-- Each Zoi's circle of friends, by id.Value.
local CIRCLE = { [1] = "band", [2] = "band" }

-- Lua cannot read a reason's disposition, so the friendly ones are listed.
local FRIENDLY = { CallToEat = true }

local function areFriends(a, b)
  return CIRCLE[a.Value] ~= nil and CIRCLE[a.Value] == CIRCLE[b.Value]
end

inzoi.event.on("time.hour_changed", function(event)
  for source, state in pairs(aggro.ActiveAggros) do
    for _, entry in ipairs(state.Entries) do
      local target = entry.TargetEntityId
      if areFriends(source, target) and aggro:HasHostileAggroTarget(source, target) then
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
