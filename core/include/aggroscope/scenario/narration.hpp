#pragma once

#include <string>

#include "aggroscope/sim/world.hpp"

namespace aggroscope::scenario {

/// An event as a plain sentence. `state` is the world's own or that of another step of the same run, and its
/// log must still have the event.
std::string narrate(const sim::World& world, const sim::WorldState& state, sim::EventId id);

/// `Monday`
std::string_view weekdayOf(Ticks time);

/// `08:30:00`
std::string timeOfDayOf(Ticks time);

/// `Mon 08:30`
std::string briefTimeOf(Ticks time);

}  // namespace aggroscope::scenario
