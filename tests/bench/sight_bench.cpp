// What looking adds to a step.
#include "aggroscope/sim/guards.hpp"
#include "aggroscope/sim/world.hpp"
#include "bench.hpp"
#include "support/random_plan.hpp"

namespace aggroscope::bench {
namespace {

/// Everyone strolls. With no name to look out for, the guards have no sight.
sim::WorldSetup watchedHouse(const places::Plan& house, const char* lookedFor) {
  const Vec2 middle = Vec2{1, 1} * (test::sizeOf(house) / 2);
  const auto crowd = [&](const char* name, std::int32_t count) {
    return sim::EntitySpec{
        .name = name, .position = middle, .wander = 500, .count = count, .spread = middle.x};
  };
  sim::WorldSetup setup{.entities = {crowd("Guard", 1000), crowd("Person", 9890), crowd("Pickpocket", 100),
                                     crowd("Thief", 10)}};
  if (lookedFor != nullptr) setup.entities.front().components.edit<sim::Sight>().of = lookedFor;
  setup.plan = sim::FloorPlan{house};
  return setup;
}

const Row sightIndoors("sight: 1,000 watchers among 10,000 people, in a house of 2,000 walls", [] {
  test::Dice dice(7);
  const places::Plan house = test::houseWith(2000, dice);
  sim::World blind(watchedHouse(house, nullptr));
  sim::World few(watchedHouse(house, "Thief*"));
  sim::World some(watchedHouse(house, "Pickpocket*"));
  sim::World all(watchedHouse(house, "*"));
  const auto second = [](sim::World& world) {
    return [&world] {
      for (int i = 0; i < kStepsPerRealSecond; ++i) world.step();
    };
  };
  const auto seconds = race({second(blind), second(few), second(some), second(all)}, 5);
  require(few.CountEvents(Value::Object{{"type", "Spotted"}}) > 0, "a thief is spotted");
  figure("a step without sight", seconds[0] * 1e6 / kStepsPerRealSecond, "us");
  atMost("looking out for 10 of them, against that", seconds[1] / seconds[0], "x", 2);
  atMost("looking out for 100", seconds[2] / seconds[0], "x", 2);
  atMost("looking out for everyone", seconds[3] / seconds[0], "x", 2);
});

}  // namespace
}  // namespace aggroscope::bench
