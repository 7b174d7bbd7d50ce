#pragma once

#include <string_view>
#include <vector>

#include "aggroscope/scenario/detail/mod.hpp"
#include "aggroscope/sim/tables.hpp"

// The two kinds of JSON in a mod: its manifest, and its patches of the data tables.
namespace aggroscope::scenario {

/// Gives the mod the bindings of its manifest (L2).
void readManifest(std::string_view text, Mod& mod, Problems& problems);

/// Whether a mod has code that the game would not load (L1).
bool lacksManifest(const Files& mod);
Problem missingManifest(std::string_view root);

/// Applies every `<Table>_patch.json`, in order of mod and then of path, and returns whether there was any.
/// Existing rows keep their indexes.
bool applyPatches(const std::vector<Mod>& mods, sim::Tables& tables, Problems& problems);

}  // namespace aggroscope::scenario
