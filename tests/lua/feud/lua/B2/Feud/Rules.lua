-- When a feud begins, spreads, flares up and ends.

local ledger = require("Feud.Ledger")
local town = require("Feud.Town")

local EARSHOT_CM = 600
local ANGER = 40

local M = {}

local function change(resident, other, by)
  local wasFeud = ledger.heat(resident, other) >= ledger.FEUD_HEAT
  local isFeud = ledger.change(resident, other, by) >= ledger.FEUD_HEAT
  if isFeud ~= wasFeud then
    inzoi.message.send_to_client(resident, "feud:tell", isFeud and "A feud has begun" or "A feud is over")
  end
end

local function goAfter(zoi, target)
  inzoi.getB2Manager("FB2AggroManager"):AddAggro(zoi:GetEntityId(), target:GetEntityId(), ANGER, "Threatened")
end

function M.onAttack(victimNumber, attackerNumber)
  local victim, attacker = town.find(victimNumber), town.find(attackerNumber)
  if not town.isResident(victim) then
    return
  end
  if ledger.heat(victimNumber, attackerNumber) >= ledger.FEUD_HEAT then
    for _, neighbour in ipairs(town.residents()) do
      if neighbour ~= victim and neighbour ~= attacker and town.distance(neighbour, victim) <= EARSHOT_CM then
        goAfter(neighbour, attacker)
      end
    end
  end
  change(victimNumber, attackerNumber, 1)
end

function M.onMeal(a, b)
  change(a, b, -ledger.heat(a, b))
  change(b, a, -ledger.heat(b, a))
end

function M.onHour(hour)
  for _, resident in ipairs(town.residents()) do
    local number = resident:GetEntityId().Value
    for _, otherNumber in ipairs(ledger.othersOf(number)) do
      local other = town.find(otherNumber)
      if not other then
        change(number, otherNumber, -ledger.heat(number, otherNumber))
      elseif hour == 0 then
        change(number, otherNumber, -1)
      elseif hour == 9 and ledger.heat(number, otherNumber) >= ledger.FEUD_HEAT then
        goAfter(resident, other)
      end
    end
  end
end

return M
