#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/analysis/detail/causes.hpp"
#include "aggroscope/scenario/simulation.hpp"

namespace aggroscope::analysis {

/// One line of an `Account`: what one source added to a reason, or what one cause took from it.
struct Item {
  std::int64_t amount = 0;  ///< Negative for what was taken.
  std::string text;
  std::int32_t step = 0;  ///< The last step at which it happened.
};

/// How an aggro entry reached its total. The items add up to it.
struct Account {
  std::string target;
  std::int32_t total = 0;
  std::vector<Item> items;
};

/// An event that is to come, with the scenario's later calls made at their steps.
struct Prediction {
  std::int32_t step = 0;
  sim::EventType type = sim::EventType::ChaseStarted;
  std::string target;
  std::string text;
};

inline constexpr std::array<std::string_view, 13> kChaseEndCauses{
    "Arrived",       "Decayed", "Decreased", "Removed",  "TargetDestroyed", "Destroyed", "Switched",
    "InstantReason", "Paused",  "Cancelled", "Finished", "NoPath",          "LostTrail"};

/// How a chase ended.
struct ChaseEnding {
  std::string target;
  std::int32_t step = 0;
  std::string_view cause;  ///< One of `kChaseEndCauses`.
  sim::EventId event = sim::kNoEvent;
};

/// Why one entity does what it does at one step, in plain sentences.
struct Explanation {
  std::string entity;
  std::int32_t step = 0;

  std::string state;        ///< One of `explanationStates()`.
  std::string target;       ///< The chased target, or else the top one. Empty without aggro.
  std::int32_t margin = 0;  ///< The target's total minus that of the strongest other target.

  std::string headline;
  std::vector<std::string> reasons;

  std::vector<Account> accounts;  ///< The largest first.
  std::vector<Cause> causes;  ///< What led to the last aggro on `target`, or with no aggro to `lastChase`.

  std::vector<Prediction> predictions;
  std::string outlook;  ///< A sentence on what did not happen in the steps looked ahead, if any.

  /// Nothing while a chase runs, or if the log holds none since the last `Load`.
  std::optional<ChaseEnding> lastChase{};
};

/// `Chasing`, `AboutToChase`, `StuckFlag`, `Gone`, and the names of the manager's other `ChaseObstacle`s.
std::vector<std::string_view> explanationStates();

struct ExplainOptions {
  /// How many steps to look ahead at most. By default three game hours, and fewer in a large world.
  std::optional<std::int32_t> lookAhead{};

  /// Called at each of those steps.
  std::function<void()> onProgress{};
};

/// The entity must be one that the world has made. Predictions come from playing on, with Lua and the
/// scenario's later calls, and the run is then put back as it was.
Explanation explain(scenario::Simulation& run, EntityId entity, const ExplainOptions& options = {});

}  // namespace aggroscope::analysis
