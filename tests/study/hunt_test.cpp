#include <utility>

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

// All ten bugs are hunted in tests/node, by the optimised build.
TEST_CASE("a hunt finds the bug that a mod's own test misses, and hands it back small", "[S9]") {
  for (const auto& [name, disturbance] : {std::pair("stale-entity", "Destroy"), {"lost-on-load", "Load"}}) {
    INFO(name);
    const scenario::Scenario story = read(textOf(concat("tests/study/bugs/", name, ".json")));
    CHECK_FALSE(fails(story));

    study::Hunter hunter(story, {lua::reportingLines, "lua-error"});
    std::vector<study::Failure> catches;
    for (int seed = 1; seed <= 10 && catches.empty(); ++seed) catches = hunter.search(seed).catches;
    REQUIRE(catches.size() == 1);
    const scenario::Scenario small = scenario::readScenario(catches[0].scenario).valueOrThrow();
    CHECK(fails(small));
    CHECK(small.calls.size() <= 5);
    CHECK_THAT(scenario::toJson(sim::encode(catches[0].disturbances)), says(disturbance));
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
