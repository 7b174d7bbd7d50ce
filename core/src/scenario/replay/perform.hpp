#pragma once

#include "aggroscope/scenario/simulation.hpp"

namespace aggroscope::scenario {

struct Performance {
  CallResult result;
  bool touchedWorld = false;  ///< False if it only read, or was refused before it did anything.
};

/// Makes the call, once for each entity if it has a `Name*`, and checks its `expect`.
Performance perform(sim::World& world, const Call& call);

}  // namespace aggroscope::scenario
