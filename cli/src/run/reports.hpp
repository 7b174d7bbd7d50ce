#pragma once

#include <array>
#include <numeric>
#include <string>
#include <string_view>

#include "../terminal.hpp"
#include "outcome.hpp"

namespace aggroscope::cli {

/// How many scenarios ended with each `ExitStatus`, and then how many tests are pending.
using Tally = std::array<int, 4>;
inline constexpr std::size_t kPending = 3;

inline std::size_t columnOf(const Outcome& outcome) {
  return outcome.isPending ? kPending : static_cast<std::size_t>(outcome.status);
}
inline int totalOf(const Tally& tally) { return std::accumulate(tally.begin(), tally.end(), 0); }

/// What a person reads in the terminal: one report for each scenario, and a line that sums them up.
std::string textReport(const Outcome& outcome, Palette palette);
std::string textSummary(const Tally& tally, std::string_view noun, Palette palette);

/// One line of JSON.
std::string jsonReport(const Outcome& outcome);

/// For CI: one `<testcase>` for each scenario, and the file around them.
std::string junitCase(const Outcome& outcome);
std::string junitFile(const Tally& tally, std::string_view cases);

}  // namespace aggroscope::cli
