local M = {}

function M.on_possessed(_self, owner)
  inzoi.message.send_to_client(owner:GetEntityId().Value, "curfew:hello", "")
  pcall(function()
    owner:SetSimulationLevel(inzoi.EB1SimulationLevel.SLOD0)
  end)
end

function M.on_lua_message(_self, owner, kind)
  if kind ~= "curfew:pardon" then
    return
  end
  local buffs = owner:GetComponent(inzoi.EB2ComponentType.Buff)
  if owner:IsSimulated() and buffs:HasBuff("Grounded") then
    inzoi.getB2Manager("FB2CalendarManager"):AddNote("Pardoned")
    inzoi.cli.execute("emotion.get_current entity_id=" .. owner:GetEntityId().Value)
  end
end

return M
