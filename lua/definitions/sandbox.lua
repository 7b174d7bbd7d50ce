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

---Stands in for a manager that is not simulated.
---@param typeName string # Such as "FB2SiteManager".
---@param standIn table
function sandbox.provide(typeName, standIn) end
