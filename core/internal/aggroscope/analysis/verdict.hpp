#pragma once

#include <string>
#include <vector>

#include "aggroscope/scenario/simulation.hpp"

// What a run's pass is worth.
namespace aggroscope::analysis {

/// Whether one of the scenario's `allowWarnings` covers the warning. Each is a `CODE`, or a `CODE:TEXT` that
/// covers only the warnings whose text holds TEXT. Letter case does not count.
bool isAllowed(const sim::Warning& warning, const scenario::Scenario& scenario);

/// What a pass rests on that may be otherwise in the game, a sentence for each: the stand-ins that Lua used,
/// the allowed warnings that were given, and the settings that the run changed though the game lacks them.
std::vector<std::string> reliesOn(const scenario::Simulation& run);

}  // namespace aggroscope::analysis
