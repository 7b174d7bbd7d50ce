-- A chaser gives up after running for four seconds on end.
--
-- The idea: the chase action has override points of its own. They only tell the script what is happening, and
-- the chase goes on whatever they do. To change it, call the aggro manager.

local BREATH_SECONDS = 4

-- How long each chaser has run, by id.Value. A switch of target does not end the action, so the count goes on.
local running = {}

local M = {}

function M.Override_OnTick(action, deltaTime, currentTime, gameDeltaMinutes)
  local chaser = action.SelfEntityId
  running[chaser.Value] = (running[chaser.Value] or 0) + deltaTime
  if running[chaser.Value] >= BREATH_SECONDS then
    print(("%d is out of breath"):format(chaser.Value))
    inzoi.getB2Manager("FB2AggroManager"):RemoveAggro(chaser)
  end
end

-- However a chase ends, the chaser gets its breath back.
local function rest(action)
  running[action.SelfEntityId.Value] = nil
end

M.Override_OnFinish = rest
M.Override_OnPaused = rest
M.Override_OnCanceled = rest

return M
