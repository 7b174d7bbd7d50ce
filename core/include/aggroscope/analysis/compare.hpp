#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "aggroscope/scenario/simulation.hpp"

namespace aggroscope::analysis {

/// One thing that differs between the two runs. `a` or `b` is empty if that run does not have it at all.
struct Difference {
  std::string subject;
  std::string a;
  std::string b;
};

/// One total, such as the number of arrivals, for each of the two runs.
struct Tally {
  std::string name;
  std::int64_t a = 0;
  std::int64_t b = 0;
};

struct Comparison {
  std::int32_t steps = 0;                 ///< How far both were played.
  std::optional<std::int32_t> partsAt{};  ///< The first step at which they behave differently.
  std::vector<Difference> differences{};  ///< The first `maxDifferences` at that step.
  std::int32_t differenceCount = 0;
  std::vector<Tally> outcomes{};
};

struct CompareOptions {
  scenario::ScriptFactory scripts{};

  /// Called after each step, with that step and the number of the last one.
  std::function<void(std::int32_t step, std::int32_t steps)> onProgress{};

  /// Adds your own systems and state to both worlds.
  std::function<void(sim::World&)> extend{};

  std::size_t maxDifferences = 12;
};

/// Plays both scenarios to the end of the longer one. It compares what happens, and matches entities by name.
/// So a setting with no effect, or an override that only calls the native body, is not a difference.
Comparison compare(scenario::Scenario a, scenario::Scenario b, const CompareOptions& options = {});

}  // namespace aggroscope::analysis
