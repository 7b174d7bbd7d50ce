-- How often each resident has been attacked, and by whom. Zois are known by id.Value.

local residents = {}

local M = {}

-- The game ends and begins a Zoi's script many times, so a record that is there already stays.
function M.recordOf(victim)
  residents[victim] = residents[victim] or { counts = {}, recalled = false, changed = false }
  return residents[victim]
end

function M.count(victim, attacker)
  return residents[victim] and residents[victim].counts[attacker] or 0
end

function M.add(victim, attacker)
  local record = residents[victim]
  if record then
    record.counts[attacker] = M.count(victim, attacker) + 1
    record.changed = true
  end
end

-- As "7:2,9:1". It has no spaces or quotes, so it can stand in a command.
function M.toText(record)
  local parts = {}
  for attacker, count in pairs(record.counts) do
    parts[#parts + 1] = attacker .. ":" .. count
  end
  table.sort(parts)
  return table.concat(parts, ",")
end

-- Adds, since there may have been attacks while the answer was on its way.
function M.addText(record, text)
  for attacker, count in text:gmatch("(%d+):(%d+)") do
    record.counts[tonumber(attacker)] = (record.counts[tonumber(attacker)] or 0) + tonumber(count)
  end
end

return M
