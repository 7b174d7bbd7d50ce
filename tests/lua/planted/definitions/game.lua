---@meta
-- Written for the tests, in the language server's syntax. Some members are made up.

---@class FB1EntityId
---@field Value integer

---@class FB2Component

---@class FB2Entity
local FB2Entity = {}
---@return FB1EntityId
function FB2Entity:GetEntityId() end
---@param ComponentType EB2ComponentType
---@return FB2Component
function FB2Entity:GetComponent(ComponentType) end
---@return boolean
function FB2Entity:IsSimulated() end
---@param InSimulationLevel EB1SimulationLevel
function FB2Entity:SetSimulationLevel(InSimulationLevel) end

---@class FB2Character : FB2Entity
---@field GetName fun(self: FB2Character): string

---@class FB2BioComponent : FB2Component
---@field GetGrowthStep fun(self: FB2BioComponent): EB1GrowthStep

---@class FB2BuffComponent : FB2Component
---@field HasBuff fun(self: FB2BuffComponent, InBuffId: string): boolean

---@class FB2WeatherManager
local FB2WeatherManager = {}
---@return boolean
function FB2WeatherManager:IsRaining() end
---@return number
function FB2WeatherManager:GetTemperature() end

---@class FB2CalendarManager
local FB2CalendarManager = {}
---@param InText string
function FB2CalendarManager:AddNote(InText) end

---@class FB2TimeManager
---@field GetHour fun(self: FB2TimeManager): integer

---@enum EB1GrowthStep
inzoi.EB1GrowthStep = { Infant = 1, Toddler = 2, Child = 4, Youth = 32, Adult = 64 }
