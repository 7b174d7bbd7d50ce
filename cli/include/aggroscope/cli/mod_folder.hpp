#pragma once

#include <string>

#include "aggroscope/cli/platform.hpp"
#include "aggroscope/scenario/mod.hpp"

namespace aggroscope::cli {

/// Reads the mod in a folder or a zip into the form of a scenario's `files`. Throws an `Error` that names
/// each file at fault.
scenario::Files readModFolder(Platform& platform, const std::string& folder);

}  // namespace aggroscope::cli
