#pragma once

#include <functional>
#include <span>
#include <string>

#include "aggroscope/scenario/simulation.hpp"

namespace aggroscope::recording {

/// Plays a scenario to its last step and gives its recording. `onProgress` is called at each step. Throws
/// `Error` if the scenario cannot be run, or if the recording would pass the limit of its size. The recording
/// holds the scenario, but not the text of the files whose paths are in `leftOut`.
std::string record(const scenario::Scenario& scenario, scenario::ScriptFactory scripts = {},
                   const std::function<void()>& onProgress = {}, std::span<const std::string> leftOut = {});

}  // namespace aggroscope::recording
