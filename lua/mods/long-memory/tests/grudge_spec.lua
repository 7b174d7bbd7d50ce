-- Jun attacks Mina. Gives how much aggro that was worth, and calms her down again.
local function attack()
  local aggro = inzoi.getB2Manager("FB2AggroManager")
  local mina = sandbox.entity("Mina")
  aggro:AddAggro(mina, sandbox.entity("Jun"), 50, "AttackedByOther")
  local total = aggro:GetTopEntry(mina).Total
  aggro:RemoveAggro(mina)
  return total
end

local TOWN = {
  entities = {
    { name = "Mina", group = "ResidenceFamily" },
    { name = "Jun", position = { 600, 0 } },
  },
}

describe("a grudge", function()
  it("grows with each attack", function()
    sandbox.start(TOWN)
    assert.are.same({ 50, 100, 150 }, { attack(), attack(), attack() })
  end)

  it("outlives a load", function()
    sandbox.start(TOWN)
    attack()
    sandbox.step(30)
    sandbox.Save("evening")
    sandbox.Load("evening")
    sandbox.step()
    assert.are.equal(100, attack())
  end)

  it("is not lost to an attack that comes before the client's answer", function()
    sandbox.SetConfig("LongMemory", "grudges", "zoi1", "2:3")
    sandbox.start(TOWN)
    attack()
    sandbox.step(30)
    assert.are.equal("2:4", sandbox.GetConfig("LongMemory", "grudges", "zoi1"))
  end)

  it("is counted once when the game begins the script again", function()
    sandbox.start(TOWN)
    attack()
    sandbox.step(30)
    sandbox.RebindScripts("Mina")
    sandbox.step(60)
    assert.are.equal(100, attack())
  end)
end)
