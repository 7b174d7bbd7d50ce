-- A pacifist never holds a grudge.
--
-- The idea: an override replaces the game's function. Call the same function inside it to run the game's own
-- body, or return without calling it to refuse.

require("Systems.B2AggroManager")

-- Who is a pacifist, by id.Value. An id itself makes a poor key: each one you are handed is a new object.
local PACIFISTS = { [1] = true }

-- Lua cannot read a reason's disposition, so the friendly ones are listed. Reasons ignore letter case.
local FRIENDLY = { calltoeat = true }

FB2AggroManager.Override_AddAggro = function(source, target, value, reason)
  if PACIFISTS[source.Value] and not FRIENDLY[reason:lower()] then
    return false
  end
  return FB2AggroManager:AddAggro(source, target, value, reason)
end
