local function report(neighbour, thief)
  sandbox.SendLuaMessage(neighbour, "watch.report", tostring(sandbox.entity(thief).Value))
  local answers = sandbox.GetEvents({ type = "LuaMessage", kind = "watch.answer" })
  return answers[#answers].content
end

-- Asks the mod's chunk file what the game would ask it. The game's own answer here is always yes.
local function followsSchedule(name)
  local manager = { ResolveToggleOption = function() return true end }
  local zoi = inzoi.getB2Manager("FB2EntityManager"):FindCharacter(sandbox.entity(name))
  local chunk = sandbox.script("Systems.B2AutonomyOptionManager")
  return chunk.Override_ResolveToggleOption(manager, zoi, inzoi.EB1AutonomyOptionType.FollowSchedule)
end

describe("a neighbour", function()
  before_each(function()
    sandbox.start({
      allowWarnings = { "not-simulated:FB2AutonomyOptionManager" },
      entities = {
        { name = "Player", possessed = true, group = "ResidenceFamily" },
        { name = "Jun", position = { 300, 0 }, group = "ResidenceFamily" },
        { name = "Thief", position = { 1000, 300 } },
      },
    })
  end)

  it("stays away from work while after a thief", function()
    assert.is_true(followsSchedule("Jun"))
    assert.are.equal("chasing", report("Jun", "Thief"))
    assert.is_false(followsSchedule("Jun"))
  end)

  it("spares a thief who has moved in with the player", function()
    local members = spy.new(function()
      return true, "OK", { members = { { entity_id = sandbox.entity("Thief").Value } } }
    end)
    sandbox.provide("household.get_members", members)
    assert.are.equal("family", report("Jun", "Thief"))
    assert.spy(members).was.called(1)
  end)
end)
