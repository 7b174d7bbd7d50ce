#pragma once

#include <string>
#include <vector>

#include "aggroscope/cli/platform.hpp"
#include "aggroscope/scenario/detail/mod.hpp"

namespace aggroscope::cli {

/// The files of the game's definitions (G26): those in the `given` folders or, if there are none, in the
/// folders that the mods' ModKit projects name. Throws an `Error` if a given folder has none.
scenario::Files readDefinitionFiles(const std::vector<std::string>& given,
                                    const std::vector<std::string>& modPaths, Platform& platform);

}  // namespace aggroscope::cli
