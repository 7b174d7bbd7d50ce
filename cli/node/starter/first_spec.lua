describe("the mod", function()
  before_each(function()
    sandbox.start("tests/runs.json", { calls = {} })
  end)

  it("runs while a grudge begins", function()
    local aggro = inzoi.getB2Manager("FB2AggroManager")
    aggro:AddAggro(sandbox.entity("Jun"), sandbox.entity("Sora"), 50, "AttackedByOther")
    sandbox.step(10)
    -- Assert here what your mod should have done.
  end)
end)
