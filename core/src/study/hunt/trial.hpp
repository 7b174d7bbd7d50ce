#pragma once

#include <cstdint>
#include <string>
#include <unordered_set>
#include <vector>

#include "aggroscope/study/hunt.hpp"
#include "disturbances.hpp"

namespace aggroscope::study {

/// What went wrong in a run.
struct TrialFailure {
  std::string kind;  ///< As in `Catch`.
  std::string code;  ///< What `HuntOptions::keep` calls it.
  std::string text;
  std::string keep;  ///< What `ShrinkOptions::keep` calls it.
  bool isFinding = false;
};

/// One run of a hunt.
struct Trial {
  std::vector<TrialFailure> failures;
  std::vector<BriefWarning> warnings;  ///< Those that do not fail it.
  std::vector<Moment> news;            ///< Where it reached the most promising of its news.
  std::vector<Moment> moments;         ///< A sample of its events.
  std::int64_t promise = 0;            ///< How much its news is worth following up.
  std::int64_t steps = 0;
  std::int64_t entities = 0;
};

/// Hashes of the events, states and lines of Lua that the runs so far have reached.
using Seen = std::unordered_set<std::uint64_t>;

/// Plays the scenario with the disturbances. With `seen`, it notes its news there. A run that
/// `shouldContinue` has stopped has no failures.
Trial playTrial(const scenario::Scenario& scenario, const std::vector<scenario::Call>& disturbances,
                const HuntOptions& options, const ShouldContinue& shouldContinue, Seen* seen = nullptr);

}  // namespace aggroscope::study
