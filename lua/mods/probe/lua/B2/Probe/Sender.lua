-- Answers the client's request for pieces. Messages travel between the two scripts of one Zoi.

local outbox = require("Probe.Outbox")

local M = {}

function M.on_lua_message(self, owner, kind, content)
  local wanted = kind == "aggroscope.want" and math.tointeger(tonumber(content))
  if not wanted then
    return
  end
  for index, hex in ipairs(outbox.piecesFrom(wanted)) do
    local piece = ("%d.%s"):format(wanted + index - 1, hex)
    inzoi.message.send_to_client(owner:GetEntityId().Value, "aggroscope.piece", piece)
  end
end

return M
