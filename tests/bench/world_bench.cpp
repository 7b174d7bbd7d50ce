// Whole steps of the world, with its event log.
#include "aggroscope/sim/world.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "bench.hpp"
#include "support/quiet_steps.hpp"

namespace aggroscope::bench {
namespace {

using sim::EntityIndex;
using sim::idAt;

void playMinute(sim::World& world) {
  for (int i = 0; i < kStepsPerGameMinute; ++i) world.step();
}

void provoke(sim::World& world, EntityIndex source, EntityIndex target) {
  world.asOneCall([&] { world.aggro().AddAggro(idAt(source), idAt(target), 300, "AttackedByOther"); });
}

/// So far apart that hardly a chase arrives.
sim::WorldSetup scattered(EntityIndex count) {
  return {.entities = {{.name = "Runner", .count = static_cast<std::int32_t>(count), .spread = 1e6}}};
}

/// Moves each point one stride towards another, for a game minute.
void moveBareMinute(std::vector<Vec2>& points, const std::vector<EntityIndex>& targets) {
  for (int step = 0; step < kStepsPerGameMinute; ++step) {
    for (std::size_t i = 0; i < points.size(); ++i) {
      const Vec2 gap = points[targets[i]] - points[i];
      if (const double far = length(gap); far > 100) points[i] = points[i] + gap * (10 / far);
    }
  }
}

const Row chasing("whole step: 100,000 entities, each chasing a random other", [] {
  constexpr EntityIndex kCount = 100'000;
  sim::World world(scattered(kCount));
  std::vector<Vec2> points;
  std::vector<EntityIndex> targets;
  Random random;
  for (EntityIndex i = 0; i < kCount; ++i) {
    points.push_back(world.entities().bodies.position(i));
    targets.push_back(static_cast<EntityIndex>((i + 1 + random.next() % (kCount - 1)) % kCount));
    provoke(world, i, targets.back());
  }

  const auto seconds = race({[&] { playMinute(world); }, [&] { moveBareMinute(points, targets); }});
  EntityIndex alike = 0;
  for (EntityIndex i = 0; i < kCount; ++i) {
    const bool chases = world.actionOf(i) == sim::Action::Chase;
    if (chases && length(world.entities().bodies.position(i) - points[i]) < 100) ++alike;
  }
  require(alike > kCount * 0.99, "nearly all are still chasing, and within a metre of their bare point");

  alsoInWasm("a step", seconds[0] * 1e3 / kStepsPerGameMinute, "ms", 1.4);
  figure("a bare loop that moves as many points towards others", seconds[1] * 1e3 / kStepsPerGameMinute,
         "ms");
  atMost("the step against the bare loop", seconds[0] / seconds[1], "x", 4);
});

const Row destroying("destroying an entity with 4 entries of its own and 4 on it", [] {
  constexpr EntityIndex kEachRound = 50;
  const auto secondsEach = [](EntityIndex count) {
    sim::World world(scattered(count));
    for (EntityIndex i = 0; i < count * 4; ++i) provoke(world, i / 4, (i / 4 + 1 + i % 4) % count);
    playMinute(world);
    EntityIndex next = 0;
    const auto destroySome = [&] {
      for (EntityIndex i = 0; i < kEachRound; ++i) world.Destroy(idAt(next += 5));
    };
    const double seconds = race({destroySome})[0];
    require(world.aggro().holdersOf(idAt(next)).empty() && !world.exists(idAt(next)), "they are gone");
    return seconds / kEachRound;
  };
  const double small = secondsEach(2'000);
  const double large = secondsEach(200'000);
  figure("among 2,000", small * 1e6, "us");
  figure("among 200,000", large * 1e6, "us");
  atMost("in the world 100 times as large against the small one", large / small, "x", 3);
});

const Row parked("parked entities: 500,000 beside 1,000 that tick", [] {
  sim::WorldSetup setup;
  setup.simulation.focus = "Walker1";
  setup.sites = {{"Office", {}}};
  setup.tables.timeline = {{"Day", "", {{{8 * 60}, {17 * 60}, "Office", {}}}}};
  setup.entities = {{.name = "Walker", .wander = 1000, .timeline = "Day", .count = 1'000, .spread = 1000}};
  sim::World alone(setup);
  setup.entities.push_back({.name = "Parked",
                            .state = pseudo::EntityState::TimelineSimulateOnly,
                            .timeline = "Day",
                            .count = 500'000});
  sim::World crowded(setup);

  const auto compare = [&](std::string_view when) {
    const auto seconds = race({[&] { playMinute(alone); }, [&] { playMinute(crowded); }}, 50);
    figure(concat(when, ": a step without them"), seconds[0] * 1e6 / kStepsPerGameMinute, "us");
    atMost(concat(when, ": with them against without"), seconds[1] / seconds[0], "x", 1.2);
  };
  // All are spawned inside a schedule, so at first every task that the cursor looks at has to run.
  compare("every task due");
  const auto lastHasStarted = [&] { return crowded.GetEntity(idAt(500'999))->site.has_value(); };
  require(!lastHasStarted(), "tasks were due throughout");
  while (!lastHasStarted()) {
    playMinute(alone);
    playMinute(crowded);
  }
  compare("no task due");
  require(crowded.pseudo().TaskKeyLookupList().size() == 500'000, "each parked entity holds a task");
});

const Row quiet("quiet steps: 5,000 entities to whom nothing happens", [] {
  atMost("heap allocations in 180 steps", static_cast<double>(test::allocationsInQuietSteps(1'000)), "", 0);
});

}  // namespace
}  // namespace aggroscope::bench
