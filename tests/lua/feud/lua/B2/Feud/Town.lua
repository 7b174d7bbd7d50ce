-- What the mod asks of the game.

local M = {}

function M.find(number)
  local id = inzoi.FB1EntityId()
  id.Value = number
  return inzoi.getB2Manager("FB2EntityManager"):FindCharacter(id)
end

function M.isResident(zoi)
  return zoi ~= nil and zoi:GetCharacterGroupType() == inzoi.EB1CharacterGroupType.ResidenceFamily
end

function M.residents()
  local residents = {}
  local zois = inzoi.getB2Manager("FB2EntityManager"):GetAllEntities(inzoi.EB2EntityType.Character)
  for index = 1, zois:Num() do
    if M.isResident(zois[index]) then
      residents[#residents + 1] = zois[index]
    end
  end
  return residents
end

function M.distance(a, b)
  local here, there = a:GetLocation(), b:GetLocation()
  return math.sqrt((here.X - there.X) ^ 2 + (here.Y - there.Y) ^ 2)
end

return M
