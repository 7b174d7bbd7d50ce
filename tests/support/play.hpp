#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/scenario/simulation.hpp"

namespace aggroscope::test {

/// A scenario's JSON text at step 0, with Lua. Throws `Error` if it cannot be read.
scenario::Simulation start(std::string_view json, std::size_t keyframeBudget = 0);

/// The same at its last step.
scenario::Simulation play(std::string_view json);

/// One line for each call so far whose `expect` failed or that was refused. Empty if all is well.
std::string failuresOf(const scenario::Simulation& simulation);

/// The codes of the warnings so far.
std::vector<std::string> warningsOf(const scenario::Simulation& simulation);

struct ScenarioFile {
  std::string name;  ///< Without `.json`.
  std::string text;
};

/// The scenarios in a folder of the checkout, such as `examples`, in order of name.
std::vector<ScenarioFile> scenariosIn(std::string_view folder);

}  // namespace aggroscope::test
