#include <map>

#include "aggroscope/analysis/verdict.hpp"
#include "aggroscope/lua/tracing.hpp"
#include "aggroscope/sim/describe.hpp"
#include "aggroscope/study/hunt.hpp"
#include "fixtures.hpp"

namespace aggroscope::test {
namespace {

/// Whether `run` would fail it.
bool fails(const scenario::Scenario& scenario) {
  analysis::MeteredRun run(scenario, {.scripts = lua::makeHost});
  while (!run.isOver()) run.step();
  return !analysis::judge(run.simulation(), run.measure()).passes();
}

TEST_CASE("a hunt finds the bug that each mod's own test misses, and hands it back small", "[S9]") {
  // What each hunt must find, and the disturbance that it takes.
  const std::map<std::string, std::pair<std::string, std::string>> bugs{
      {"cheat-in-save", {"frozen-after-load", "DisableB2TickForSLOD2Entities"}},
      {"destroyed-mid-override", {"lua-error", "Destroy"}},
      {"door-locked", {"lua-error", "SetDoor"}},
      {"early-return", {"stuck-chase-flag", "SetSimulationLevel"}},
      {"lost-on-load", {"lua-error", "Load"}},
      {"paid-twice", {"one theft pays once", "Load"}},
      {"possessed-in-deferral", {"lua-error", "SetPossessed"}},
      {"second-target", {"lua-error", "AddAggro"}},
      {"stale-entity", {"lua-error", "Destroy"}},
      {"typo-on-abort", {"lua-error", "WalkTo"}}};
  for (const auto& [name, text] : scenariosIn("tests/study/bugs")) {
    INFO(name);
    CHECK(failuresOf(play(text)).empty());
    CHECK_FALSE(fails(read(text)));

    study::Hunter hunter(read(text), {lua::reportingLines, bugs.at(name).first});
    std::vector<study::Failure> catches;
    for (int seed = 1; seed <= 10 && catches.empty(); ++seed) catches = hunter.search(seed).catches;
    REQUIRE(catches.size() == 1);
    const scenario::Scenario small = scenario::readScenario(catches[0].scenario).valueOrThrow();
    CHECK(fails(small));
    CHECK(small.calls.size() <= 5);
    CHECK_THAT(scenario::toJson(sim::encode(catches[0].disturbances)), says(bugs.at(name).second));
  }
}

TEST_CASE("a hunt does not blame test code for a disturbance", "[S9]") {
  study::Hunter hunter(
      trio(R"j("calls": [{"step": 9, "call": "RunLua", "args": ["return sandbox.GetEntity('Jun').name"]}],
      "checks": [{"name": "calm", "always": {"lua": "return sandbox.GetEntity('Mina').id == 1"}}, {"name": "short", "always": {"measure": "switches", "min": 0}}])j"),
      {lua::reportingLines});
  CHECK(hunter.search(1).catches.empty());
}

TEST_CASE("what a hunt hands back fails for the cause that it found", "[S9]") {
  // Left alone, Mina never catches Jun. A smaller scenario in which he simply stands still would show the
  // same.
  study::Hunter hunter(
      trio(
          R"("steps": 900, "settings": {"DecayPerMinute": 0}, "calls": [{"call": "WalkTo", "args": ["Jun", [90000, 0]]},
      {"call": "AddAggro", "args": ["Mina", "Jun", 50, "AttackedByOther"]}])"),
      {.keep = "idle-without-autonomy"});
  const std::vector<study::Failure> catches = hunter.search(1).catches;
  REQUIRE(catches.size() == 1);
  CHECK_FALSE(catches[0].disturbances.empty());
}

TEST_CASE("a hunt tries seeds, and what it hands back has no random values", "[S9]") {
  study::Hunter hunter(
      read(
          R"({"entities": [{"name": "A"}, {"name": "B", "position": [{"oneOf": [150, 9000]}, 0]}], "steps": 20,
      "calls": [{"call": "AddAggro", "args": ["A", "B", 5, "ItemStolen"]}], "checks": [{"name": "peace", "always": {"measure": "arrivals", "max": 0}}]})"),
      {.keep = "peace"});
  std::vector<study::Failure> catches;
  for (int seed = 1; seed <= 10 && catches.empty(); ++seed) catches = hunter.search(seed).catches;
  REQUIRE(catches.size() == 1);
  CHECK(catches[0].disturbances.empty());
  CHECK_THAT(scenario::toJson(catches[0].scenario), says("150") && !says("oneOf"));
  CHECK_THROWS_WITH(study::checkHunt({}, "endless-chas"), says(R"(Did you mean "endless-chase"?)"));
}

}  // namespace
}  // namespace aggroscope::test
