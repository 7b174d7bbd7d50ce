#pragma once

#include <cstdint>
#include <vector>

#include "aggroscope/places/plan.hpp"

namespace aggroscope::places {

/// What a solid belongs to: the index of a door, or `kWalls` for all walls and cells alike.
using Owner = std::uint32_t;
inline constexpr Owner kWalls = ~Owner{0};

/// A side of a solid, between two lattice points, with the solid on its left.
struct Side {
  Vec2 from;
  Vec2 to;
  Owner owner = kWalls;
};

enum class Purpose : std::uint8_t {
  Walking,   ///< Every solid, grown by the plan's radius.
  Seeing,    ///< The solids that block sight, at their own size.
  Touching,  ///< Every solid, at its own size.
};

/// The sides of all solids. They form closed loops, which may touch, cross and repeat each other.
std::vector<Side> outlinesOf(const Plan& plan, Purpose purpose);

}  // namespace aggroscope::places
