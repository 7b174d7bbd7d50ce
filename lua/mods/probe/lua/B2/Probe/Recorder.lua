-- Decides which lines the recording needs.

local lines = require("Probe.Lines")
local outbox = require("Probe.Outbox")

local M = {}

local SECOND = 10000000
local MINUTE = 60 * SECOND
local CHASERS_EVERY = 5 * SECOND -- How often those who chase are placed. Everyone else is, once a minute.

local now -- In ticks. It is nil until the recording has begun.
local lookedAt, placedAllAt, placedChasersAt
local isFirstLook -- What is held then may come from a save, so no recorded call has to explain it.
local printedSettings
local printedPlaces, printedEntries -- What the recording last said of each entity, by id.Value.

-- A call can set off other calls before its own result is known, so lines wait here until the outermost is over.
local waiting = {}
local depth = 0

local function say(members)
  waiting[#waiting + 1] = lines.timed(now, members)
  return #waiting
end

local function flush()
  for _, line in ipairs(waiting) do
    outbox.add(line)
  end
  waiting = {}
end

-- A recording cannot go back in time, so a clock that does begins a new one.
local function readClock(aggro)
  local ticks = inzoi.getB2Manager("FB2TimeManager"):GetCurrentTicks()
  if now == nil or ticks < now then
    printedSettings = lines.settings(aggro:GetSetting())
    waiting[#waiting + 1] = lines.header(printedSettings)
    printedPlaces, printedEntries, isFirstLook = {}, {}, true
    lookedAt, placedAllAt, placedChasersAt = ticks - SECOND, ticks - MINUTE, ticks
  end
  now = ticks
end

local function place(id)
  local entity = inzoi.getB2Manager("FB2EntityManager"):FindCharacter(id)
  local known = printedPlaces[id.Value]
  if entity then
    printedPlaces[id.Value] = lines.point(entity:GetLocation())
    if printedPlaces[id.Value] ~= known then
      say(('"entity":%d,"position":%s'):format(id.Value, printedPlaces[id.Value]))
    end
  elseif known then
    printedPlaces[id.Value] = nil
    say(('"entity":%d,"gone":true'):format(id.Value))
  end
end

function M.call(aggro, name, ...)
  if depth == 0 then
    readClock(aggro)
  end
  local arguments = {}
  for i, argument in ipairs({ ... }) do
    if type(argument) == "number" or type(argument) == "string" then
      arguments[i] = lines.plain(argument)
    else
      place(argument)
      arguments[i] = argument.Value
    end
  end
  local call = ('"call":"%s","args":[%s]'):format(name, table.concat(arguments, ","))
  local slot = say(call)

  depth = depth + 1
  local result = aggro[name](aggro, ...)
  depth = depth - 1

  if result ~= nil then
    waiting[slot] = lines.timed(now, ('%s,"result":%s'):format(call, result))
  end
  if depth == 0 then
    flush()
  end
  return result
end

-- A source is printed when it has changed, and also just before it decays. The two lines then tell how far away
-- its target was at the decay, which is what the settings are worked out from.
local function lookAt(source, entries, frame, placesChasers)
  local text = lines.entries(entries)
  local worthALine, chases = text ~= printedEntries[source.Value], false
  for _, entry in ipairs(entries) do
    worthALine = worthALine or entry.LastDecayGameTimeTicks + MINUTE <= now + frame * 3 // 2
    chases = chases or entry.bChasingActionRunning
  end
  if worthALine or (chases and placesChasers) then
    place(source)
    for _, entry in ipairs(entries) do
      place(entry.TargetEntityId)
    end
  end
  if worthALine then
    say(('"aggro":%d,"entries":%s%s'):format(source.Value, text, isFirstLook and ',"given":true' or ""))
  end
  return text
end

local function lookAtSources(aggro)
  local placesChasers = now - placedChasersAt >= CHASERS_EVERY
  placedChasersAt = placesChasers and now or placedChasersAt
  local printed = {}
  for source, state in pairs(aggro.ActiveAggros) do
    printed[source.Value] = lookAt(source, state.Entries, now - lookedAt, placesChasers)
  end
  for id in pairs(printedEntries) do
    if printed[id] == nil then
      say(('"aggro":%d,"entries":[]'):format(id))
    end
  end
  printedEntries, lookedAt, isFirstLook = printed, now, false
end

function M.look()
  local aggro = inzoi.getB2Manager("FB2AggroManager")
  readClock(aggro)
  if now - lookedAt < SECOND then
    return
  end
  if now - placedAllAt >= MINUTE then
    placedAllAt = now
    local zois = inzoi.getB2Manager("FB2EntityManager"):GetAllEntities(inzoi.EB2EntityType.Character)
    for index = 1, zois:Num() do
      place(zois[index]:GetEntityId())
    end
  end
  local settings = lines.settings(aggro:GetSetting())
  if settings ~= printedSettings then
    printedSettings = settings
    say('"settings":' .. settings)
  end
  lookAtSources(aggro)
  flush()
end

return M
