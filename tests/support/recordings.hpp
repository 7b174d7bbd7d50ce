#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/recording/check.hpp"
#include "aggroscope/recording/recording.hpp"

namespace aggroscope::test {

/// What comes of checking a whole recording, with Lua.
struct Checked {
  recording::CheckReport report;
  recording::Fit fit;
  scenario::Problems problems;

  /// Such as `A12@5 A3@9`: each difference's rule and line.
  [[nodiscard]] std::string rules() const;

  /// Each difference and problem in words, one on each line. Empty if all is well.
  [[nodiscard]] std::string complaints() const;
};

Checked check(std::string_view text, recording::ReadOptions options = {});

/// A scenario that starts from that step. Throws `Error` if the recording has a bad line.
scenario::Scenario importAt(std::string_view text, std::int32_t step);

/// A whole recording and a run that shows it. Throws `Error` if it has a bad line.
struct Playback {
  explicit Playback(std::string_view text);

  recording::Recording held;
  recording::Reader reader{held};
  scenario::Simulation run;
};

/// The lines of a file, each with its line break.
std::string joinLines(const std::vector<std::string>& lines);

}  // namespace aggroscope::test
