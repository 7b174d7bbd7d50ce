#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "aggroscope/sim/world.hpp"

namespace aggroscope::analysis {

/// One event in a chain of causes.
struct Cause {
  sim::EventId event = sim::kNoEvent;
  std::int32_t step = 0;
  std::string entity;  ///< The one that the event is about.
  std::string text;
  std::string origin;  ///< The call, script or override that made it. Empty for the world's own work.
};

/// The event that led to this one: for a chase or an arrival the aggro behind it, and for anything that an
/// arrival's effects did, that arrival. `kNoEvent` if there is none, or the log has dropped it.
sim::EventId causeOf(const sim::EventLog& log, sim::EventId id);

/// The event, its cause, that one's cause and so on, up to 24 of them. `state` is the world's own or that of
/// another step of the same run.
std::vector<Cause> chainFrom(const sim::World& world, const sim::WorldState& state, sim::EventId id);

/// `script HitBack`, `Override_AddAggro`, `a call of AddAggro`. Empty for the world's own work.
std::string describe(const sim::World& world, sim::Origin origin);

}  // namespace aggroscope::analysis
