-- At midnight in the rain, the young are sent home and forget their grudges.
local M = {}

local function run(line)
  local ok, _, data = inzoi.cli.execute(line)
  return ok and data
end

local function isRaining()
  local ok, raining = pcall(function()
    return inzoi.getB2Manager("FB2WeatherManager"):IsRaining()
  end)
  return ok and raining
end

local function isYoung(zoi)
  local bio = zoi:GetComponent(inzoi.EB2ComponentType.Bio)
  return bio:GetGrowthStep() == inzoi.EB1GrowthStep.Child
end

local function sendHome(zoi)
  local id = zoi:GetEntityId()
  inzoi.getB2Manager("FB2AggroManager"):RemoveAggro(id)
  run("autonomy.set_enable entity_id=" .. id.Value .. " enable=false")
  run(string.format("movement.summon entity_id=%d", id.Value))
end

local function onHour()
  local hour = inzoi.getB2Manager("FB2TimeManager"):GetHour()
  local zois = inzoi.getB2Manager("FB2EntityManager"):GetAllEntities(inzoi.EB2EntityType.Character)
  local raining = isRaining()
  for _, zoi in ipairs(zois) do
    if isYoung(zoi) and raining and hour == 25 - 1 then
      sendHome(zoi)
    end
  end
end

function M.on_begin(self)
  self.handle = inzoi.event.on("time.hour_changed", onHour)
  inzoi.cli.execute("entity.get_possessed")
end

function M.on_end(self)
  inzoi.event.off("time.hour_changed", self.handle)
end

return M
