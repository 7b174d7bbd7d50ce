-- Spells the game's values as the JSON of a recording.

local M = {}

local SECOND = 10000000

local SETTINGS = {
  "MaxAggro",
  "MaxTargetsPerSource",
  "DecayPerMinute",
  "NearDistance",
  "NearDecayMultiplier",
  "FarDistance",
  "FarDecayMultiplier",
  "OriginLeashDistance",
  "OriginLeashDecayMultiplier",
  "OffsetDistance",
  "PathRefreshIntervalGameMinutes",
  "TargetMoveThresholdCm",
  "ChaseInteractionBagId",
}

local ENTRY_FIELDS = {
  "LastDecayGameTimeTicks",
  "bChasingActionRunning",
  "bArrivalFired",
  "bArrivalDeferred",
  "bUserAborted",
}

local function escape(character)
  return ("\\u%04x"):format(character:byte())
end

-- A number, a boolean or a name.
function M.plain(value)
  if type(value) == "string" then
    return '"' .. value:gsub('[%c"\\]', escape) .. '"'
  end
  return tostring(value)
end

local function members(struct, names)
  local all = {}
  for i, name in ipairs(names) do
    all[i] = ('"%s":%s'):format(name, M.plain(struct[name]))
  end
  return table.concat(all, ",")
end

function M.point(vector)
  return ("[%.2f,%.2f,%.2f]"):format(vector.X, vector.Y, vector.Z)
end

function M.settings(settings)
  return "{" .. members(settings, SETTINGS) .. "}"
end

-- The probe cannot see a hit reaction, so the header asks for the flags of chases not to be checked.
function M.header(settings)
  return ('{"recording":1,"source":"Probe","conditions":false,"settings":%s}'):format(settings)
end

function M.timed(ticks, text)
  return ('{"t":%d.%07d,%s}'):format(ticks // SECOND, ticks % SECOND, text)
end

function M.entries(entries)
  local all = {}
  for i, entry in ipairs(entries) do
    local reasons = {}
    for j, bucket in ipairs(entry.Reasons) do
      local origin = M.point(bucket.OriginLocation)
      reasons[j] = ('{%s,"OriginLocation":%s}'):format(members(bucket, { "Reason", "Value" }), origin)
    end
    all[i] = ('{"TargetEntityId":%d,"Reasons":[%s],%s}'):format(
      entry.TargetEntityId.Value,
      table.concat(reasons, ","),
      members(entry, ENTRY_FIELDS)
    )
  end
  return "[" .. table.concat(all, ",") .. "]"
end

return M
