#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "aggroscope/scenario/scenario.hpp"
#include "aggroscope/scenario/simulation.hpp"

// What a `Simulation` is built from: making one call, and finding where an edited scenario first differs.
namespace aggroscope::scenario {

struct Performance {
  CallResult result;
  bool touchedWorld = false;  ///< False if it only read, or was refused before it did anything.
};

/// Makes the call, once for each entity if it has a `Name*`, and checks its `expect`.
Performance perform(sim::World& world, const Call& call);

/// Whether two scenarios have the same world before their first call, and the same triggers.
bool startAlike(const Scenario& a, const Scenario& b);

struct CallDifference {
  std::size_t call = 0;   ///< The index of the first call that differs.
  std::int32_t step = 0;  ///< The first step whose calls differ.
};

std::optional<CallDifference> firstCallDifference(const Scenario& a, const Scenario& b);

}  // namespace aggroscope::scenario
