#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "aggroscope/scenario/simulation.hpp"

namespace aggroscope::analysis {

/// One thing that the two runs have differently. A side that lacks it is empty.
struct Difference {
  std::string subject;
  std::string a;
  std::string b;
};

/// One figure over the whole of each run.
struct Tally {
  std::string name;
  std::int64_t a = 0;
  std::int64_t b = 0;
};

struct Comparison {
  std::int32_t steps = 0;                 ///< How far both were played.
  std::optional<std::int32_t> partsAt{};  ///< The first step at which they behave differently.
  std::vector<Difference> differences{};  ///< The first twelve at that step.
  std::int32_t differenceCount = 0;
  std::vector<Tally> outcomes{};
};

struct CompareOptions {
  scenario::ScriptFactory scripts{};

  /// Called with each step played, and the last.
  std::function<void(std::int32_t step, std::int32_t steps)> onProgress{};

  /// Adds your own systems and state to both worlds.
  std::function<void(sim::World&)> extend{};
};

/// Plays both to the end of the longer. It compares what happens, matching entities by name: a setting that
/// changes nothing, or an override that only forwards, does not part the runs.
Comparison compare(scenario::Scenario a, scenario::Scenario b, const CompareOptions& options = {});

}  // namespace aggroscope::analysis
