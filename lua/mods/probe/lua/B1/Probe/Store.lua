-- Asks the simulation for pieces of the recording, and stores each in a file of its own.

local MOD_ID = "AggroscopeProbe" -- Put your ModKit project's id here: the files go into that mod's folder.
local ASK_EVERY_SECONDS = 2

local PLACE = ("mod_id=%s section=recording"):format(MOD_ID)

local stored -- How many pieces there are, those of earlier games included.
local untilAsking = 0

local function countStored()
  local ok, _, data = inzoi.cli.execute(("uimod.cfg_load %s key=total"):format(PLACE))
  return tonumber(ok and data and data:match("PIECES%.(%d+)") or 0)
end

local function save(key, value)
  return inzoi.cli.execute(("uimod.cfg_save %s key=%s value=%s"):format(PLACE, key, value))
end

local M = {}

function M.on_tick(self, owner, dt)
  untilAsking = untilAsking - dt
  if untilAsking <= 0 then
    untilAsking, stored = ASK_EVERY_SECONDS, stored or countStored()
    inzoi.message.send_to_sim(owner:GetEntityId().Value, "aggroscope.want", tostring(stored + 1))
  end
end

function M.on_lua_message(self, owner, kind, content)
  local isNext = kind == "aggroscope.piece" and stored and tonumber(content:match("^%d+")) == stored + 1
  if isNext and save(("piece%07d"):format(stored + 1), ("AGGROSCOPE_PIECE.%s."):format(content)) then
    stored = stored + 1
    save("total", ("AGGROSCOPE_PIECES.%d."):format(stored))
  end
end

return M
