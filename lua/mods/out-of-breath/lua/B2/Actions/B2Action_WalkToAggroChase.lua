-- A chaser gives up after running for four seconds on end.
--
-- The idea: the chase action has override points of its own. Each replaces the game's body, so each must call
-- the original. Without OnTick's the chaser stops aiming, and without OnFinish's it never arrives.

local BREATH_SECONDS = 4

-- How long each chaser has run, by id.Value. A switch of target does not end the action, so the count goes on.
local running = {}

local M = {}

function M.Override_OnTick(action, deltaTime, currentTime, gameDeltaMinutes)
  action:OnTick(deltaTime, currentTime, gameDeltaMinutes)
  local chaser = action:GetSelfEntityId()
  running[chaser.Value] = (running[chaser.Value] or 0) + deltaTime
  if running[chaser.Value] >= BREATH_SECONDS then
    print(("%d is out of breath"):format(chaser.Value))
    inzoi.getB2Manager("FB2AggroManager"):RemoveAggro(chaser)
  end
end

-- However a chase ends, the chaser gets its breath back.
local function rest(action)
  running[action:GetSelfEntityId().Value] = nil
end

function M.Override_OnFinish(action)
  rest(action)
  action:OnFinish()
end

function M.Override_OnPaused(action)
  rest(action)
  action:OnPaused()
end

function M.Override_OnCanceled(action)
  rest(action)
  action:OnCanceled()
end

return M
