#pragma once

#include <vector>

#include "aggroscope/scenario/mod.hpp"
#include "aggroscope/sim/tables.hpp"

namespace aggroscope::scenario {

/// Applies every `<Table>_patch.json`, in order of mod and then of path, and returns whether there was any.
/// Existing rows keep their indexes.
bool applyPatches(const std::vector<Mod>& mods, sim::Tables& tables, Problems& problems);

}  // namespace aggroscope::scenario
