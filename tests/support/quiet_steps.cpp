#include "support/quiet_steps.hpp"

#include "aggroscope/base/error.hpp"
#include "aggroscope/sim/world.hpp"
#include "support/heap.hpp"

namespace aggroscope::test {

std::int64_t allocationsInQuietSteps(std::int32_t crowd) {
  sim::WorldSetup setup;
  setup.settings.decayPerMinute = 0;
  setup.simulation.focus = "Focus";
  setup.sites = {{"Cafe", {}}};
  setup.tables.timeline = {{"Evening", "", {{{20 * 60}, {21 * 60}, "Cafe", {}}}}};
  setup.entities = {{.name = "Arrived", .count = crowd},
                    {.name = "Stuck", .position = {500, 0}, .speed = 0, .count = crowd},
                    {.name = "Far", .position = {20'000, 0}, .timeline = "Evening", .count = crowd},
                    {.name = "Off", .tickEnabled = false, .timeline = "Evening", .count = crowd},
                    {.name = "Parked",
                     .state = pseudo::EntityState::TimelineSimulateOnly,
                     .timeline = "Evening",
                     .count = crowd},
                    {.name = "Focus"}};
  sim::World world(setup);
  for (sim::EntityIndex i = 0; i < 2 * static_cast<sim::EntityIndex>(crowd); ++i) {
    world.asOneCall([&] { world.aggro().AddAggro(sim::idAt(i), world.focus(), 50, "AttackedByOther"); });
  }

  const auto threeMinutes = [&] {
    for (int i = 0; i < 3 * kStepsPerGameMinute; ++i) world.step();
  };
  threeMinutes();
  const sim::EventId settled = world.log().endId();
  const std::int64_t allocations = heapUsedBy(threeMinutes).allocations;
  if (world.log().endId() != settled) throw Error("Something happened in the quiet world.");
  return allocations;
}

}  // namespace aggroscope::test
