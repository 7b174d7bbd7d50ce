#pragma once

#include <string>
#include <vector>

#include "aggroscope/cli/platform.hpp"

namespace aggroscope::cli {

/// What `serve` sends the page, as JSON: `{name, files, scenario}`, or `{name, error}`. It reads its inputs
/// as `run` does. With an empty `scenarioPath` there is no `scenario`, and the page keeps the one it has.
std::string liveMessage(Platform& platform, const std::string& scenarioPath,
                        const std::vector<std::string>& modFolders);

}  // namespace aggroscope::cli
