#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "aggroscope/scenario/scenario.hpp"

namespace aggroscope::scenario {

/// Whether two scenarios have the same world before their first call.
bool startAlike(const Scenario& a, const Scenario& b);

struct CallDifference {
  std::size_t call = 0;   ///< The index of the first call that differs.
  std::int32_t step = 0;  ///< The first step whose calls differ.
};

std::optional<CallDifference> firstCallDifference(const Scenario& a, const Scenario& b);

}  // namespace aggroscope::scenario
