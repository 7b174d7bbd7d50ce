#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include "aggroscope/recording/record.hpp"
#include "aggroscope/scenario/variation.hpp"
#include "support/random_guards.hpp"
#include "support/random_scenario.hpp"
#include "support/recordings.hpp"

namespace aggroscope::test {

TEST_CASE("a run with guards passes the check, and an import of it plays on with its triggers") {
  const int seed = GENERATE(range(1, 5));
  CAPTURE(seed);
  scenario::Scenario world =
      withGuards(randomWorld(seed, {.levels = false, .saves = false, .skips = false}, 5, 16, 40), seed);
  world.steps = 120;
  const std::string lines = recording::record(world, nullptr);
  CHECK(check(lines).complaints().empty());

  scenario::Simulation whole(world);
  whole.finish();
  scenario::Simulation imported(importAt(lines, 40));
  imported.seek(80);
  CHECK(imported.world().GetStateHash() == whole.world().GetStateHash());
}

TEST_CASE(
    "an import takes its guards' setup from the scenario, and refuses a value that its save overrules") {
  const scenario::Scenario watch = scenario::parseScenario(R"({"steps": 60, "entities": [
      {"name": "Guard", "sight": {"of": "Thief", "range": 100, "reason": "ItemStolen"}},
      {"name": "Thief", "position": [900, 0]}]})")
                                       .valueOrThrow();
  const std::string lines = recording::record(watch, nullptr);
  // From the start, an edit of the import must do what the same edit of the scenario does.
  const auto [path, value] = GENERATE(table<std::string, std::string>({
      {"Guard.sight.range", "2000"},
      {"Guard.sight", "null"},
      {"Thief.sight", R"({"of": "Guard", "angle": 180, "reason": "ItemStolen"})"},
      {"Guard.patrol", R"({"points": [[0, 500], [0, -500]]})"},
      {"Thief.wander", "400"},
      {"Guard.sprintSpeed", "900"},
  }));
  CAPTURE(path, value);
  const auto hashAtEnd = [](const scenario::Scenario& played) {
    scenario::Simulation simulation(played);
    simulation.seek(60);
    return simulation.world().GetStateHash();
  };
  scenario::Scenario edited = watch;
  scenario::Scenario imported = importAt(lines, 0);
  for (scenario::Scenario* one : {&edited, &imported})
    scenario::setValue(*one, path, scenario::parseTypedValue(value));
  CHECK(hashAtEnd(imported) == hashAtEnd(edited));
  if (value != "null") CHECK(hashAtEnd(imported) != hashAtEnd(watch));
  CHECK_THROWS_AS(scenario::setValue(imported, "Thief.position.x", 5), Error);
}

}  // namespace aggroscope::test
