---@meta
-- What `sandbox` has beside the world's calls, for the Lua language server.

---Aggroscope's own, for files under sandbox/ and the console. The game does not have it.
---@class sandbox
sandbox = {}

---A name that no entity has had is an error.
---@param name string
---@return FB1EntityId
function sandbox.entity(name) end

---@param id FB1EntityId
---@return string?
function sandbox.name(id) end

---Listens to one of the log's events. They come once the call or phase that caused them is over.
---@param eventType string # Such as "AggroAdded".
---@param handler fun(event: table)
function sandbox.on(eventType, handler) end

---Stands in for a part of the game that is not simulated: a class, a component, an enum, a command or an event.
---@param name string # Such as "FB2SiteManager", "FB2BuffComponent" or "household.get_members".
---@param standIn table|function
function sandbox.provide(name, standIn) end

---Raises one of the game's events, at once.
---@param id string # Such as "zoi.born".
---@param fields? table # By default, those of its stand-in.
function sandbox.emit(id, fields) end

---The table that one of the mod's files returned, so that a test can call what nothing here calls.
---@param module string # Such as "Systems.B2WeatherManager".
---@return table
function sandbox.script(module) end

---Calls `on_end` of every script, as when the game unloads the mods. No callback runs after it.
function sandbox.endScripts() end
