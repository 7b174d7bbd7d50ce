#pragma once

#include <cstdint>

#include "aggroscope/places/plan.hpp"

namespace aggroscope::sim {

/// What a walker does while it has no path (N9).
enum class Unreachable : std::uint8_t {
  Stand,
  Approach,  ///< It goes to the nearest point that it can reach.
};

/// A scenario's `plan`: the walls and doors, and how walkers take it when those are in their way.
struct FloorPlan : places::Plan {
  Unreachable unreachable = Unreachable::Stand;
  std::int32_t giveUpSteps =
      60;                        ///< How long a walker goes without a path before it gives up. 0 is for ever.
  bool dropUnreachable = false;  ///< A chaser that gives up also loses its aggro on that target.
};

}  // namespace aggroscope::sim
