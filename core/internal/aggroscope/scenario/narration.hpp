#pragma once

#include <string>

#include "aggroscope/sim/world.hpp"

namespace aggroscope::scenario {

/// Describes an event in a plain sentence. `state` may be that of any step of the world's run, as long as its
/// log still has the event.
std::string narrate(const sim::World& world, const sim::WorldState& state, sim::EventId id);

/// Such as `Monday`.
std::string_view weekdayOf(Ticks time);

/// Such as `08:30:00`.
std::string timeOfDayOf(Ticks time);

/// Such as `Mon 08:30`.
std::string briefTimeOf(Ticks time);

}  // namespace aggroscope::scenario
