#pragma once

#include <array>
#include <string>
#include <string_view>

#include "../terminal.hpp"
#include "outcome.hpp"

namespace aggroscope::cli {

/// How many scenarios ended with each `Status`.
using Tally = std::array<int, 3>;

/// For people.
std::string textReport(const Outcome& outcome, Palette palette);
std::string textSummary(const Tally& tally, Palette palette);

/// One line.
std::string jsonReport(const Outcome& outcome);

/// For CI: one `<testcase>` for each scenario, and the file around them.
std::string junitCase(const Outcome& outcome);
std::string junitFile(const Tally& tally, std::string_view cases);

}  // namespace aggroscope::cli
