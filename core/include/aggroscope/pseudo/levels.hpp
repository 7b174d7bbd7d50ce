#pragma once

#include <cstdint>

#include "aggroscope/base/entity_id.hpp"
#include "aggroscope/base/time.hpp"
#include "aggroscope/pseudo/settings.hpp"

namespace aggroscope::pseudo {

/// The game's `EB1SimulationLevel`: how closely an entity is simulated (P1). `SLOD0` is nearest to the
/// focus. At `SLOD2` an entity ticks only in its turn, and the cheat can stop it altogether.
enum class Level : std::uint8_t { Invalid, SLOD0, SLOD1, SLOD2 };

/// An entity in `TimelineSimulateOnly` is *parked*: it does not tick, and tasks keep its timeline going.
enum class EntityState : std::uint8_t { Simulate = 1, TimelineSimulateOnly = 8 };

/// An entity moves out to the next level only at 1.1 times that level's distance. The margin keeps one that
/// stands on the edge from flickering between two levels (P3).
inline constexpr double kLevelMargin = 1.1;

/// The level for an entity at this distance from the focus, in centimetres.
constexpr Level levelAt(double distanceToFocus, Level current, const Settings& settings) {
  const auto belongsIn = [&](Level level, double edge) {
    return current >= level ? distanceToFocus >= edge : distanceToFocus > edge * kLevelMargin;
  };
  if (belongsIn(Level::SLOD2, settings.slod2Distance)) return Level::SLOD2;
  return belongsIn(Level::SLOD1, settings.slod1Distance) ? Level::SLOD1 : Level::SLOD0;
}

/// Whether an enabled `SLOD2` entity has its turn in this game second (P2).
constexpr bool hasStaggeredTurn(EntityId id, Ticks now, const Settings& settings) {
  // The id is reduced before it is added, because a host's ids may be large enough to overflow the sum.
  return (now / kTicksPerSecond + toNumber(id) % settings.spreadOutMax) % settings.spreadOutMax == 0;
}

}  // namespace aggroscope::pseudo
