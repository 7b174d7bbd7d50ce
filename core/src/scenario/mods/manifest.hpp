#pragma once

#include <string_view>
#include <vector>

#include "aggroscope/scenario/mod.hpp"

namespace aggroscope::scenario {

/// Reads a manifest, and gives its bindings for simulation code, `bindings.B2` (L2).
std::vector<Binding> readManifest(std::string_view text, std::string_view file, Problems& problems);

/// Whether a mod has simulation code that the game would not load (L1).
bool lacksManifest(const Files& mod);
Problem missingManifest(std::string_view root);

}  // namespace aggroscope::scenario
