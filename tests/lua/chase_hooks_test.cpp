// A hook of the chase action replaces its native body (G24).
#include <catch2/catch_test_macros.hpp>

#include "aggroscope/analysis/verdict.hpp"
#include "aggroscope/lua/host.hpp"
#include "lua/testbed.hpp"
#include "support/random_scenario.hpp"

namespace aggroscope::test {
namespace {

constexpr const char* kActionChunk = "lua/B2/Actions/B2Action_WalkToAggroChase.lua";

TEST_CASE("G24: hooks that call their originals leave any run as it was") {
  for (int seed = 1; seed <= 8; ++seed) {
    INFO("seed " << seed);
    scenario::Scenario story = randomWorld(seed, WorldParts{}, 6, 40, 200);
    scenario::Simulation plain(story);
    story.files = {{kActionChunk, R"(
      local M = {}
      for _, hook in ipairs({'OnTick', 'OnFinish', 'OnPaused', 'OnCanceled'}) do
        M['Override_' .. hook] = function(action, ...) action[hook](action, ...) end
      end
      return M)"}};
    scenario::Simulation hooked(story, {.scripts = lua::makeHost});
    for (int step = 0; step <= 200; step += 20) {
      plain.seek(step);
      hooked.seek(step);
      REQUIRE(hooked.world().GetStateHash() == plain.world().GetStateHash());
    }
  }
}

TEST_CASE(
    "G24: without OnTick's original a chaser takes no new path and no new target, until it is called again") {
  Testbed bed({{kActionChunk,
                "return {Override_OnTick = function(action, ...) if Aims then action:OnTick(...) end end}"}});
  bed.call("AddAggro", R"("Mina", "Jun", 100, "AttackedByOther")");
  bed.step(5);
  bed.call("Teleport", R"("Jun", [1000, 2000])");
  bed.call("AddAggro", R"("Mina", "Sora", 250, "AttackedByOther")");
  bed.step(200);
  CHECK(bed.lua("local at = sandbox.GetEntity('Mina').position return {at.X, at.Y}") == "[1000,0]");
  CHECK(bed.call("CountEvents", R"({"type": "ChaseStarted"})") == "1");
  bed.lua("Aims = true");
  bed.step(200);
  CHECK(bed.call("CountEvents", R"({"type": "ArrivalFired", "target": "Sora"})") == "1");
}

TEST_CASE(
    "G24: each end of a chase is notified by its own hook's original, or by the game if the hook fails") {
  struct End {
    const char* hook;
    const char* call;
    const char* arguments;
  };
  for (const End& end :
       {End{"OnPaused", "PlayHitReaction", R"("Mina", 100)"},
        End{"OnCanceled", "WalkTo", R"("Mina", [0, 0])"}, End{"OnFinish", "Teleport", R"("Jun", [10, 0])"}}) {
    const auto staysFlaggedWith = [&](const std::string& body) {
      Testbed bed({{kActionChunk,
                    std::string("return {Override_") + end.hook + " = function(action) " + body + " end}"}});
      bed.shove();
      bed.step(2);
      bed.call(end.call, end.arguments);
      bed.step(3);
      return bed.lua("return FB2AggroManager:GetTopEntry('Mina').bChasingActionRunning") == "true";
    };
    INFO(end.hook);
    CHECK(staysFlaggedWith(""));
    CHECK_FALSE(staysFlaggedWith(std::string("action:") + end.hook + "()"));
    CHECK_FALSE(staysFlaggedWith("error('no')"));
  }
}

TEST_CASE("G24: a mod that uses the global form relies on it") {
  const auto reliesOnForm = [](const char* file) {
    return !analysis::reliesOn(
                Testbed({{file, "FB2AggroManager.Override_RemoveAggro = function() end"}}).simulation)
                .empty();
  };
  CHECK(reliesOnForm(kMain));
  CHECK_FALSE(reliesOnForm("sandbox/setup.lua"));
}

}  // namespace
}  // namespace aggroscope::test
