local function provoke(source, target, reason)
  return inzoi.getB2Manager("FB2AggroManager"):AddAggro(sandbox.entity(source), sandbox.entity(target), 50, reason)
end

describe("a shopkeeper", function()
  before_each(function()
    sandbox.start({
      entities = {
        { name = "Mina", group = "ShopNpc" },
        { name = "Jun", position = { 900, 0 } },
      },
    })
  end)

  it("shrugs off an attack", function()
    assert.is_false(provoke("Mina", "Jun", "AttackedByOther"))
    sandbox.step(120)
    assert.are.equal(0, sandbox.CountEvents({ type = "ChaseStarted" }))
  end)

  it("still comes to eat", function()
    assert.is_true(provoke("Mina", "Jun", "CallToEat"))
  end)

  it("is not safe from others", function()
    provoke("Jun", "Mina", "AttackedByOther")
    sandbox.stepUntil(function() return sandbox.CountEvents({ type = "ArrivalFired" }) > 0 end, 300)
    assert.are.equal("Mina", sandbox.name(sandbox.GetEvents({ type = "ArrivalFired" })[1].target))
  end)
end)
