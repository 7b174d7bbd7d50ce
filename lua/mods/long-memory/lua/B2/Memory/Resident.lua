-- The simulation's half. It asks until the client answers, and stores nothing before that, or it would write over
-- what is stored.

local grudges = require("Memory.Grudges")

local ASK_EVERY_SECONDS = 1

local M = {}

function M.on_begin(self, owner)
  self.number = owner:GetEntityId().Value
  self.record = grudges.recordOf(self.number)
  self.untilAsking = 0
end

function M.on_tick(self, owner, dt)
  if not self.record.recalled then
    self.untilAsking = self.untilAsking - dt
    if self.untilAsking <= 0 then
      self.untilAsking = ASK_EVERY_SECONDS
      inzoi.message.send_to_client(self.number, "longmemory:recall", self.number)
    end
  elseif self.record.changed then
    self.record.changed = false
    inzoi.message.send_to_client(self.number, "longmemory:store", self.number .. " " .. grudges.toText(self.record))
  end
end

-- Other mods' messages arrive here too, so each kind begins with this mod's name.
function M.on_lua_message(self, owner, kind, content)
  if kind == "longmemory:recalled" and not self.record.recalled then
    self.record.recalled = true
    grudges.addText(self.record, content)
  end
end

return M
