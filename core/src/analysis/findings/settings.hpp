#pragma once

#include <cstdint>
#include <vector>

#include "aggroscope/scenario/simulation.hpp"
#include "aggroscope/sim/type.hpp"

namespace aggroscope::analysis {

struct ChangedSetting {
  const sim::Field* field = nullptr;
  Value value;            ///< Plain.
  std::int32_t step = 0;  ///< At which it first had that value.
};

/// The settings of either manager that have left their defaults, each with its first other value: from the
/// scenario, from a `SetSetting` call, or by now in some other way, such as from Lua or a save.
std::vector<ChangedSetting> changedSettings(const scenario::Simulation& run);

}  // namespace aggroscope::analysis
