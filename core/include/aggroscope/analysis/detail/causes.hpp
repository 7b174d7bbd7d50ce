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
  std::string entity;  ///< The entity that the event is about.
  std::string text;
  std::string origin;  ///< The call, script or override that made it. Empty for the world's own work.
};

/// The event that led to this one. For a chase or an arrival, that is the aggro behind it. For anything that
/// an arrival's effects did, it is that arrival. It is `kNoEvent` if there is none, or if the log has dropped
/// it.
sim::EventId causeOf(const sim::EventLog& log, sim::EventId id);

/// The event, its cause, that one's cause and so on, up to 24 of them. `state` is the world's own or that of
/// another step of the same run.
std::vector<Cause> chainFrom(const sim::World& world, const sim::WorldState& state, sim::EventId id);

/// Names an origin, such as `script HitBack`, `Override_AddAggro` or `a call of AddAggro`. It is empty for
/// the world's own work.
std::string describe(const sim::World& world, sim::Origin origin);

}  // namespace aggroscope::analysis
