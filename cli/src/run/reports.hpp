#pragma once

#include <array>
#include <string>
#include <string_view>

#include "../terminal.hpp"
#include "outcome.hpp"

namespace aggroscope::cli {

/// How many scenarios ended with each `ExitStatus`.
using Tally = std::array<int, 3>;

/// What a person reads in the terminal: one report for each scenario, and a line that sums them up.
std::string textReport(const Outcome& outcome, Palette palette);
std::string textSummary(const Tally& tally, Palette palette);

/// One line of JSON.
std::string jsonReport(const Outcome& outcome);

/// For CI: one `<testcase>` for each scenario, and the file around them.
std::string junitCase(const Outcome& outcome);
std::string junitFile(const Tally& tally, std::string_view cases);

}  // namespace aggroscope::cli
