#pragma once

#include <vector>

#include "aggroscope/scenario/mod.hpp"
#include "aggroscope/sim/tables.hpp"

namespace aggroscope::scenario {

/// Applies every `<Table>_patch.json`, in order of mod, then of path. The rows that were there keep their
/// places.
/// Tells whether there was any.
bool applyPatches(const std::vector<Mod>& mods, sim::Tables& tables, Problems& problems);

}  // namespace aggroscope::scenario
