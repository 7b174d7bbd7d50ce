#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/detail/calls.hpp"
#include "lua/testbed.hpp"

namespace aggroscope::test {
namespace {

using Catch::Matchers::ContainsSubstring;

/// Every override point, Zoi callback and event meddles with the world at random, before or after it
/// forwards.
constexpr const char* kMeddler = R"(
  local aggro, pseudo = FB2AggroManager, FB2PseudoSimulationManager
  local spawned, turns = 5, 0
  local function anyone() return math.random(spawned) end
  local deeds = {
    function(about) sandbox.Destroy(about) end,
    function() sandbox.Destroy(anyone()) end,
    function(about) aggro:RemoveAggro(about) end,
    function(about) aggro:OnEntityRemoved(about) end,
    function(about) aggro:AddAggro(about, anyone(), 40, 'AttackedByOther') end,
    function(about) aggro:AddAggro(anyone(), about, 40, 'Threatened') end,
    function(about) aggro:DecreaseAggroByReason(about, 'AttackedByOther', 45) end,
    function(about) aggro:NotifyChaseArrived(about, aggro:GetTopTarget(about)) end,
    function(about) sandbox.WalkTo(about, {0, 0}) end,
    function(about) sandbox.SetSimulationLevel(about, math.random(3)) end,
    function(about) sandbox.SetEntityState(about, math.random(2) == 1 and 1 or 8) end,
    function() pseudo:DisableB2TickForSLOD2Entities() end,
    function() pseudo:RestoreB2TickForDisabledEntities() end,
    function() sandbox.Save('inner') end,
    function() if math.random(8) == 1 then sandbox.DestroyAllEntities() end end,
    function() error('meddled') end,
  }
  function Meddle(about)
    turns = turns + 1
    if turns < 40 and math.random(4) == 1 then
      deeds[math.random(#deeds)](type(about) == 'userdata' and about.Value or anyone())
    end
  end
  function Provoke()
    turns = 0
    for _ = FB2EntityManager:GetAllEntities(inzoi.EB2EntityType.Character):Num(), 5 do
      spawned = spawned + 1
      sandbox.Spawn{name = 'Extra' .. spawned, position = {math.random(150), 0}, timeline = 'Day', level = math.random(3)}
    end
    aggro:AddAggro(spawned - math.random(0, 4), spawned - math.random(0, 4), 50, 'AttackedByOther')
  end
  for manager, names in pairs(POINTS) do
    for name in names:gmatch('%S+') do
      _G[manager]['Override_' .. name] = function(...)
        local about = not name:find('LevelChanged') and ...
        Meddle(about)
        local result = _G[manager][name](_G[manager], ...)
        Meddle(about)
        return result
      end
    end
  end
  sandbox.on('ArrivalFired', function(event) Meddle(event.target) end)
)";

constexpr const char* kMeddlingZoi = R"(
  local function meddle(self, owner) if math.random(4) == 1 then Meddle(owner:GetEntityId()) end end
  return {on_begin = meddle, on_tick = meddle, on_end = meddle, on_savegame = meddle, on_loadgame = meddle}
)";

std::string pointsOf(sim::CallGroup group) {
  std::string names;
  for (const sim::Call& call : sim::calls()) {
    if (call.group == group && call.isOverridePoint()) names += concat(call.name, ' ');
  }
  return concat(sim::nameOf(group), " = '", names, "',");
}

/// With the meddling over, a step leaves no aggro and no tracking that names an entity which has gone.
constexpr const char* kAudit = R"(
  local function lives(id) return assert(FB2EntityManager:FindCharacter(id), 'gone: ' .. id.Value) end
  for source, state in pairs(FB2AggroManager.ActiveAggros) do
    lives(source)
    local chases = 0
    for _, entry in ipairs(state.Entries) do
      lives(entry.TargetEntityId)
      assert(entry.Total > 0 and entry.Total <= 300)
      chases = chases + (entry.bChasingActionRunning and 1 or 0)
    end
    assert(chases <= 1)
  end
  for _, zoi in ipairs(FB2EntityManager:GetAllEntities(inzoi.EB2EntityType.Character)) do
    local id = zoi:GetEntityId()
    assert(sandbox.GetEntity(id).autonomy ~= FB2AggroManager:HasActiveChaseAggro(id), 'autonomy of ' .. id.Value)
  end
  for id in pairs(FB2PseudoSimulationManager.TickDisabledByCommand) do lives(id) end
  return true
)";

TEST_CASE(
    "L9: hooks that destroy, remove and call each other in the middle of anything leave the world whole") {
  for (int seed = 1; seed <= 8; ++seed) {
    const std::string prelude =
        concat("math.randomseed(", seed, ") POINTS = {", pointsOf(sim::CallGroup::Aggro),
               pointsOf(sim::CallGroup::PseudoSimulation), "}");
    Testbed bed({{"sandbox/meddler.lua", prelude + kMeddler}, {kBound, kMeddlingZoi}, manifest("Zoi", "*")});
    for (int round = 1; round <= 60; ++round) {
      bed.lua("Provoke()");
      if (round % 7 == 0) bed.call("Save", R"("outer")");
      if (round % 17 == 0) bed.call("Load", R"("outer")");
      if (round % 23 == 0) bed.call("DestroyAllEntities");
      bed.step(2);
    }
    bed.lua("Meddle = function() end");
    bed.step();
    const std::string audit = bed.lua(kAudit);
    INFO("seed " << seed << "\n" << bed.warnings());
    CHECK(audit == "true");
    CHECK(bed.call("CountEvents", R"({"type": "ArrivalFired"})") != "0");
    for (const sim::Warning& warning : bed.simulation.world().warnings()) {
      if (warning.code == "lua-error") CHECK_THAT(warning.text, ContainsSubstring("meddled"));
    }
  }
}

TEST_CASE("L9: an override may destroy both entities of an arrival, from a coroutine") {
  Testbed bed({{"sandbox/a.lua", R"(
    function FB2AggroManager:Override_OnEntityRemoved(id) print('removed', id) self:OnEntityRemoved(id) end
    function FB2AggroManager:Override_NotifyChaseArrived(source, target)
      coroutine.wrap(function() sandbox.Destroy(source) coroutine.yield() end)()
      sandbox.Destroy(target)
      self:NotifyChaseArrived(source, target)
    end)"}});
  bed.shove();
  bed.step(100);
  CHECK(bed.printed() + bed.warnings() == "removed 1|removed 2");
  CHECK(bed.call("GetProperty", R"("ActiveAggros")") == "{}");
  CHECK(bed.call("CountEvents", R"({"type": "ArrivalFired"})") == "0");
}

}  // namespace
}  // namespace aggroscope::test
