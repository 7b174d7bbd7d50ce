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

---The events that the simulation raises. A test raises the game's others with `sandbox.emit`.
---@alias GameEventId "time.hour_changed"|"time.day_changed"|"interaction.started"

---@class GameEvent
---@field hour integer # Of time.hour_changed: 0 to 23.
---@field day_of_week integer # Of time.day_changed: 0 is Monday.
---@field entity_id integer # Of interaction.started.
---@field target_entity_id integer # Of interaction.started.
---@field interaction_bag_id string # Of interaction.started.

---@param id GameEventId|string
---@param handler fun(event: GameEvent)
---@return integer? handle # Nil for an event that the game does not have.
function inzoi.event.on(id, handler) end

---@param id GameEventId|string
---@param handle integer?
---@return boolean wasListening
function inzoi.event.off(id, handle) end

inzoi.cli = {}

---Runs a console command. One that is not simulated gives false, unless `sandbox.provide` has a stand-in for it.
---@param line string # Such as "autonomy.set_enable entity_id=2 enable=false".
---@return boolean ok
---@return string message
---@return string? json
function inzoi.cli.execute(line) end

inzoi.entity = {}

---@param entity FB1EntityId|integer
---@return boolean
function inzoi.entity.exists(entity) end

---@param entity FB1EntityId|integer
---@return boolean # Every entity here is one.
function inzoi.entity.is_character(entity) end

---@param entity FB1EntityId|integer
---@return boolean
function inzoi.entity.is_possessed(entity) end

inzoi.message = {}

---Sends a message to the entity's scripts on both sides.
---@param entity FB1EntityId|integer
---@param kind string
---@param content? string
function inzoi.message.send(entity, kind, content) end

---Sends a message to the entity's `on_lua_message`, once the running call is over.
---@param entity FB1EntityId|integer
---@param kind string
---@param content? string
function inzoi.message.send_to_sim(entity, kind, content) end

---Sends a message to the client's scripts. Here it is only logged.
---@param entity FB1EntityId|integer
---@param kind string
---@param content? string
function inzoi.message.send_to_client(entity, kind, content) end

---A Zoi. Using one that has been destroyed is an error, so keep its id and look it up each time.
---@class FB2Entity
FB2Entity = {}

---@alias FB2Actor FB2Entity
---@alias FB2Character FB2Entity
FB2Actor, FB2Character = FB2Entity, FB2Entity
inzoi.FB2Entity, inzoi.FB2Actor, inzoi.FB2Character = FB2Entity, FB2Entity, FB2Entity

---@return EB2EntityType # Always `Character` here.
function FB2Entity:GetType() end

---@return EB1CharacterGroupType # `Invalid` for a group that the game does not have.
function FB2Entity:GetCharacterGroupType() end

---No component is simulated: this gives nil, or the entity's copy of a stand-in from `sandbox.provide`.
---@param componentType EB2ComponentType
---@return any
function FB2Entity:GetComponent(componentType) end

---@return EB2EntityState # `Simulate`, or `TimelineSimulateOnly` if it is parked.
function FB2Entity:GetEntityState() end

---@param state EB2EntityState
---@return boolean
function FB2Entity:HasEntityState(state) end

---@return boolean # Whether it is not parked.
function FB2Entity:IsSimulated() end

---@return boolean # Whether it is not parked.
function FB2Entity:IsSpawned() end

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

---In ascending id. Every entity here is a `Character`, so any other type gives an empty list.
---@param entityType? EB2EntityType
---@return TArray<FB2Entity>
function FB2EntityManager:GetAllEntities(entityType) end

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

---@return FDateTime
function FB2TimeManager:GetCurrentTime() end

---@return EB1DayOfWeek
function FB2TimeManager:GetDayOfWeek() end

---@return FDateTime # The game time since step 0.
function FB2TimeManager:GetPlayTime() end

---@return FDateTime # The game time since step 0.
function FB2TimeManager:GetPlayTimeSpan() end

---@param ticks integer
---@return number # The real seconds that so many ticks take.
function FB2TimeManager:GetRealElapsedTime(ticks) end

---@return number # 0.5.
function FB2TimeManager:GetRealTimeSecondToInGameMinuteRatio() end

---@return number # 2.
function FB2TimeManager:GetRealTimeSecondsPerGameMinute() end

---@return number # 1.
function FB2TimeManager:GetRelativeTimeScale() end

---@return integer # 930 is half past nine.
function FB2TimeManager:GetTimeForTimeline() end

---@return number # 1.
function FB2TimeManager:GetTimeScaleRawValue() end

---@param ignorePause? boolean
---@return number # 1.
function FB2TimeManager:GetTimeScaleValue(ignorePause) end

---@param reason integer
---@return boolean # Never.
function FB2TimeManager:IsContainsPauseReason(reason) end

---@return boolean # Never.
function FB2TimeManager:IsPaused() end

---@return number # The real seconds since step 0.
function FB2TimeManager.StaticGetAccRealTime() end

---@return integer
function FB2TimeManager.StaticGetCurrentTicks() end

---@return FDateTime
function FB2TimeManager.StaticGetCurrentTime() end

---@param ticks integer
---@return integer
function FB2TimeManager.StaticGetDayFromTicks(ticks) end

---@param fromTicks integer
---@param toTicks integer
---@return integer # How many midnights lie between them.
function FB2TimeManager.StaticGetPassedDayCount(fromTicks, toTicks) end

---@param ticks integer
---@return number # The real seconds that so many ticks take.
function FB2TimeManager.StaticGetRealElapsedTime(ticks) end

---@return boolean # Never.
function FB2TimeManager.StaticIsPaused() end

---@return boolean # Never.
function FB2TimeManager.StaticIsTriggerTimeScaleRabbitHole() end

---A running chase. Its hooks only tell a script what happens: the chase goes on whatever they do.
---@class FB2Action_WalkToAggroChase
---@field SelfEntityId FB1EntityId # The chaser.
---@field TargetEntityId FB1EntityId
---@field LastTargetLocation FVector # Where the target stood when the chaser last aimed at it.
---@field LastPathRefreshTicks integer # When that was.
---@field Override_OnTick? fun(self: FB2Action_WalkToAggroChase, deltaTime: number, currentTime: FDateTime, gameDeltaMinutes: number)
---@field Override_OnFinish? fun(self: FB2Action_WalkToAggroChase)
---@field Override_OnPaused? fun(self: FB2Action_WalkToAggroChase)
---@field Override_OnCanceled? fun(self: FB2Action_WalkToAggroChase)
FB2Action_WalkToAggroChase = {}
inzoi.FB2Action_WalkToAggroChase = FB2Action_WalkToAggroChase
