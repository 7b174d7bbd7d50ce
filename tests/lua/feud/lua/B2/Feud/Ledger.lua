-- How hot each resident's quarrel with each other Zoi is. Zois are known by id.Value.

local MOST_HEAT = 6

local pages = {}
local unsaved = {}

local M = { FEUD_HEAT = 3 }

function M.heat(resident, other)
  return pages[resident] and pages[resident][other] or 0
end

-- Gives the new heat.
function M.change(resident, other, by)
  local heat = math.max(0, math.min(MOST_HEAT, M.heat(resident, other) + by))
  pages[resident] = pages[resident] or {}
  pages[resident][other] = heat > 0 and heat or nil
  unsaved[resident] = true
  return heat
end

-- Everyone that the resident has a quarrel with, in order.
function M.othersOf(resident)
  local others = {}
  for other in pairs(pages[resident] or {}) do
    others[#others + 1] = other
  end
  table.sort(others)
  return others
end

function M.toText(resident)
  local parts = {}
  for index, other in ipairs(M.othersOf(resident)) do
    parts[index] = other .. ":" .. M.heat(resident, other)
  end
  return table.concat(parts, ",")
end

function M.merge(resident, text)
  for other, heat in text:gmatch("(%d+):(%d+)") do
    M.change(resident, tonumber(other), tonumber(heat))
  end
end

-- True once after each change.
function M.takeUnsaved(resident)
  local wasUnsaved = unsaved[resident]
  unsaved[resident] = nil
  return wasUnsaved
end

return M
