// Whole steps of a world with walls.
#include "aggroscope/sim/world.hpp"
#include "bench.hpp"
#include "support/random_plan.hpp"

namespace aggroscope::bench {
namespace {

/// A crowd is after a runner whom it cannot catch, and finds new paths whenever the runner has moved on.
class Hunt {
 public:
  static constexpr std::int32_t kChasers = 10'000;

  Hunt(const places::Plan& house, bool withWalls)
      : size_(test::sizeOf(house)), world_(setupFor(house, withWalls)) {
    for (sim::EntityIndex chaser = 1; chaser <= kChasers; ++chaser)
      world_.asOneCall([&] { world_.aggro().AddAggro(sim::idAt(chaser), kRunner, 300, "AttackedByOther"); });
    playMinute();
  }

  void playMinute() {
    const double corner = ++minutes_ % 2 == 0 ? 100 : size_ - 100;
    world_.WalkTo(kRunner, {corner, corner});
    for (int i = 0; i < kStepsPerGameMinute; ++i) world_.step();
  }

  [[nodiscard]] bool isStillOn() const {
    std::int32_t chasing = 0;
    for (sim::EntityIndex chaser = 1; chaser <= kChasers; ++chaser)
      chasing += world_.actionOf(chaser) == sim::Action::Chase ? 1 : 0;
    return chasing > kChasers * 0.9;
  }

 private:
  static constexpr EntityId kRunner{1};

  static sim::WorldSetup setupFor(const places::Plan& house, bool withWalls) {
    const Vec2 middle = Vec2{1, 1} * (test::sizeOf(house) / 2);
    sim::WorldSetup setup{
        .entities = {
            {.name = "Runner", .position = {100, 100}, .speed = 600},
            {.name = "Chaser", .position = middle, .speed = 60, .count = kChasers, .spread = middle.x}}};
    setup.settings.offsetDistance = 1;
    if (withWalls) setup.plan = sim::FloorPlan{house};
    return setup;
  }

  double size_;
  sim::World world_;
  int minutes_ = 0;
};

const Row huntIndoors("places: 10,000 chasers after one moving target, in a house of 200 walls", [] {
  test::Dice dice(7);
  const places::Plan house = test::houseWith(200, dice);
  Hunt indoors(house, true);
  Hunt outdoors(house, false);
  const auto seconds = race({[&] { indoors.playMinute(); }, [&] { outdoors.playMinute(); }});
  require(indoors.isStillOn() && outdoors.isStillOn(), "nine in ten are still chasing");
  figure("a step, averaged over a game minute in which each finds a new path",
         seconds[0] * 1e6 / kStepsPerGameMinute, "us");
  figure("the same without walls", seconds[1] * 1e6 / kStepsPerGameMinute, "us");
  atMost("with walls against without", seconds[0] / seconds[1], "x", 2);
});

}  // namespace
}  // namespace aggroscope::bench
