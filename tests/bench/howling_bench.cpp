// What a pulsing howling adds to a step, in a crowd of 100,000 against one of 10,000 that is just as dense. A
// cost that follows those in range gives 1, and one that follows the crowd gives 10.
#include <chrono>
#include <cmath>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/scenario.hpp"
#include "aggroscope/sim/world.hpp"
#include "bench.hpp"

namespace aggroscope::bench {
namespace {

constexpr int kHowlingSteps = 600;

/// Seconds a step that ten pulsing howlings take, each with some 80 entities in range.
double costOfPulses(int count, double wander) {
  const double spread = 100 * std::sqrt(count);
  sim::World world(scenario::parseScenario(
                       concat(R"({"entities": [{"name": "Crier", "count": 10, "spread": 5000},
      {"name": "Zoi", "count": )",
                              count, R"(, "spread": )", spread, R"(, "wander": )", wander, R"(}], "tables": {
      "Howling": [{"Id": "Cry", "FiltersInfo": {"FilterCircle": {"Radius": 900}},
                   "EffectsInfo": {"HowlingEffectId": "Alarm"}, "FrequencyInfo": {"Type": "Pulse"}}],
      "HowlingEffect": [{"Id": "Alarm", "Cooltime": 0, "Effects": [{"ScriptEffect": {"StartScriptId": "Look"}}]}],
      "Script": [{"Id": "Look", "Scripts": [{"Conditions": [{"Command": "HasAggro"}]}]}]}})"))
                       .valueOrThrow()
                       .setup);
  for (std::int64_t crier = 1; crier <= 10; ++crier) world.AddHowling(EntityId{crier}, "Cry");

  // Howlings sound after the last system of the main phase, and the next phase has nothing to do here.
  using Clock = std::chrono::steady_clock;
  Clock::time_point start;
  std::chrono::duration<double> spent{};
  world.loop().add(sim::Phase::Main, [&] { start = Clock::now(); });
  world.loop().add(sim::Phase::Tasks, [&] { spent += Clock::now() - start; });
  for (int step = 0; step < kHowlingSteps; ++step) world.step();
  require(world.log().endId() > count + 500 * kHowlingSteps, "the howlings were heard");
  return spent.count() / kHowlingSteps;
}

const Row pulses("howlings: ten that pulse in every step", [] {
  for (const double wander : {0, 500}) {
    const std::string_view crowd = wander == 0 ? "standing" : "strolling";
    const double few = costOfPulses(10'000, wander);
    figure(concat("a step's howlings among 10,000 ", crowd), few * 1e6, "us");
    atMost(concat("among 100,000 ", crowd, ", against that"), costOfPulses(100'000, wander) / few, "x",
           wander == 0 ? 1.5 : 3);
  }
});

}  // namespace
}  // namespace aggroscope::bench
