-- What the specs do to the town, by name.
local M = {}

local function aggro()
  return inzoi.getB2Manager("FB2AggroManager")
end

function M.start(changes)
  sandbox.start("tests/town.json", changes)
  sandbox.step()
end

function M.provoke(source, target, reason)
  return aggro():AddAggro(sandbox.entity(source), sandbox.entity(target), 50, reason)
end

-- The victim calms down each time, so that only the mod's memory is left.
function M.attack(attacker, victim, times)
  for _ = 1, times do
    assert.is_true(M.provoke(victim, attacker, "AttackedByOther"))
    aggro():RemoveAggroForTarget(sandbox.entity(victim), sandbox.entity(attacker))
  end
  sandbox.step()
end

function M.isAfter(source, target)
  return aggro():IsAggroTargetOf(sandbox.entity(source), sandbox.entity(target))
end

function M.heat(victim, attacker)
  return require("Feud.Ledger").heat(sandbox.entity(victim).Value, sandbox.entity(attacker).Value)
end

function M.toasts()
  local texts = {}
  for index, event in ipairs(sandbox.GetEvents({ type = "Toast" })) do
    texts[index] = event.text
  end
  return texts
end

function M.skipHours(hours)
  for _ = 1, hours do
    sandbox.SkipTime(60)
    sandbox.step()
  end
end

function M.saveAndLoad()
  sandbox.Save("slot")
  sandbox.Load("slot")
  sandbox.step(2)
end

return M
