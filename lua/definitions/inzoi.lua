---@meta
-- What Aggroscope has of the game beside its two managers, for the Lua language server.

---@class inzoi
inzoi = {}
INZOI = inzoi

---The invalid id. Set its `Value` to name an entity.
---@return FB1EntityId
function inzoi.FB1EntityId() end

---@return FB2TimelineSimulateOnlyRequestContext
function inzoi.FB2TimelineSimulateOnlyRequestContext() end

---A key to find in `TaskListMap`.
---@return FB2TimelineSimulateOnlyTaskKey
function inzoi.FB2TimelineSimulateOnlyTaskKey() end

---One that is not simulated gives nil, unless `sandbox.provide` has a stand-in for it.
---@generic T
---@param typeName `T` # Such as "FB2AggroManager".
---@return T
function inzoi.getB2Manager(typeName) end

---No subsystem is simulated: this gives nil, or a stand-in from `sandbox.provide`.
---@param typeName string
---@return any
function inzoi.getB2Subsystem(typeName) end

inzoi.event = {}

---@alias GameEventId "time.hour_changed"|"time.day_changed"|"interaction.started"

---@class GameEvent
---@field hour integer # Of time.hour_changed: 0 to 23.
---@field day_of_week integer # Of time.day_changed: 0 is Monday.
---@field entity_id integer # Of interaction.started.
---@field target_entity_id integer # Of interaction.started.
---@field interaction_bag_id string # Of interaction.started.

---@param id GameEventId|string
---@param handler fun(event: GameEvent)
---@return integer? handle # Nil for an event that is not simulated.
function inzoi.event.on(id, handler) end

---@param id GameEventId|string
---@param handle integer?
---@return boolean wasListening
function inzoi.event.off(id, handle) end

inzoi.cli = {}

---No command is simulated.
---@param line string
---@return boolean ok
---@return string message
function inzoi.cli.execute(line) end

---A Zoi. Using one that has been destroyed is an error, so keep its id and look it up each time.
---@class FB2Entity
local FB2Entity = {}

---@return FB1EntityId
function FB2Entity:GetEntityId() end

---@return FVector
function FB2Entity:GetLocation() end

---@return EB1SimulationLevel
function FB2Entity:GetSimulationLOD() end

---Pins the level. `Invalid` lifts the pin.
---@param level EB1SimulationLevel
function FB2Entity:SetSimulationLevel(level) end

---Whether it ticks: it is not parked, and its flag is on or it is enabled for the moment.
---@return boolean
function FB2Entity:IsTickEnabled() end

---The tick flag alone.
---@return boolean
function FB2Entity:IsTickEnabledRaw() end

---@param enabled boolean
function FB2Entity:SetTickEnabled(enabled) end

---@class FB2EntityManager
FB2EntityManager = {}
inzoi.FB2EntityManager = FB2EntityManager

---@return FB2EntityManager
function FB2EntityManager.Get() end

---@param id FB1EntityId
---@return FB2Entity?
function FB2EntityManager:FindCharacter(id) end

---In ascending id.
---@return TArray<FB2Entity>
function FB2EntityManager:GetAllEntities() end

---@class FB2TimeManager
FB2TimeManager = {}
inzoi.FB2TimeManager = FB2TimeManager

---@return FB2TimeManager
function FB2TimeManager.Get() end

---@return integer # 600,000,000 to the game minute.
function FB2TimeManager:GetCurrentTicks() end

---@return integer # From 0, a Monday.
function FB2TimeManager:GetDay() end

---@return integer
function FB2TimeManager:GetHour() end

---@return integer
function FB2TimeManager:GetMinute() end
