#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>

#include "aggroscope/recording/record.hpp"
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

}  // namespace aggroscope::test
