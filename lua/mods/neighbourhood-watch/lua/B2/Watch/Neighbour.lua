-- The player reports a thief to a neighbour, who gives chase unless asleep. Nobody chases the player's own family.
--
-- The idea: a mod in the shape of real ones. A message comes from the mod's interface, and the script asks a
-- component, runs a command and sends an answer. Aggroscope simulates only some of that, so the test brings
-- stand-ins for the rest: see sandbox/stand_ins.lua.

local onDuty = require("Watch.OnDuty")

local function livesWithPlayer(number)
  local ok, _, data = inzoi.cli.execute("household.get_members")
  for member in (ok and data or ""):gmatch('"entity_id"%s*:%s*(%d+)') do
    if tonumber(member) == number then
      return true
    end
  end
  return false
end

-- Gives the answer for the interface.
local function report(neighbour, thiefNumber)
  local thief = inzoi.FB1EntityId()
  thief.Value = thiefNumber
  if neighbour:GetComponent(inzoi.EB2ComponentType.Buff):HasBuff("Sleeping") then
    return "asleep"
  end
  if livesWithPlayer(thiefNumber) then
    return "family"
  end
  if not inzoi.getB2Manager("FB2AggroManager"):AddAggro(neighbour:GetEntityId(), thief, 60, "ItemStolen") then
    return "refused"
  end
  onDuty[neighbour:GetEntityId().Value] = true
  return "chasing"
end

local M = {}

function M.on_lua_message(self, owner, kind, content)
  if kind == "watch.report" then
    local thiefNumber = math.tointeger(tonumber(content))
    local answer = thiefNumber and report(owner, thiefNumber) or "refused"
    inzoi.message.send_to_client(owner:GetEntityId().Value, "watch.answer", answer)
  end
end

function M.on_end(self, owner)
  onDuty[owner:GetEntityId().Value] = nil
end

return M
