-- Keeps a resident's page of the ledger in the client's store.

local ledger = require("Feud.Ledger")

-- By id.Value, and not in `self`, which the game replaces each time that it begins the script again.
local recalled = {}

local M = {}

function M.on_tick(self, owner, dt)
  local number = owner:GetEntityId().Value
  if not recalled[number] then
    self.untilAsking = (self.untilAsking or 0) - dt
    if self.untilAsking <= 0 then
      self.untilAsking = 1
      inzoi.message.send_to_client(number, "feud:recall", "")
    end
  elseif ledger.takeUnsaved(number) then
    inzoi.message.send_to_client(number, "feud:store", ledger.toText(number))
  end
end

function M.on_lua_message(self, owner, kind, content)
  local number = owner:GetEntityId().Value
  if kind == "feud:recalled" and not recalled[number] then
    recalled[number] = true
    ledger.merge(number, content)
  end
end

return M
