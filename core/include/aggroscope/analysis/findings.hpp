#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/analysis/detail/watcher.hpp"
#include "aggroscope/scenario/simulation.hpp"

namespace aggroscope::analysis {

/// The public name of each `RuntimeFinding`.
inline constexpr auto kFindingCodes = std::to_array<std::string_view>(
    {"target-flipping", "endless-chase", "stuck-chase-flag", "idle-without-autonomy", "level-flickering",
     "frozen-after-load", "leash-loop", "unreachable-target"});
static_assert(kFindingCodes.size() == kRuntimeFindingCount);

// Static findings are those about what the scenario says. They name no entities.
inline constexpr std::string_view kDanglingId = "dangling-id";
inline constexpr std::string_view kVacuousFilter = "vacuous-filter";
inline constexpr std::string_view kInertSetting = "inert-setting";
inline constexpr std::string_view kGlobalClash = "global-clash";
inline constexpr std::array kStaticFindingCodes{kDanglingId, kVacuousFilter, kInertSetting, kGlobalClash};

/// Something that breaks no rule but is probably a mistake. All the entities that show the same fault share
/// one finding.
struct Finding {
  std::string_view code;
  std::int32_t step = 0;  ///< The step at which it first showed.
  std::string text;       ///< About the first entity that showed it.
  std::string cure;
  std::vector<std::string> entities;  ///< The first ten, in the order in which they showed it.
  std::int32_t count = 0;             ///< How many entities showed it.
};

/// Whether the call is one that searches the log, and its result is that of finding nothing.
bool foundNoEvent(std::string_view call, const Value& result);

/// Why no event of this world could ever match the filter, as the end of a sentence. Empty if one could.
std::string whyNoEventMatches(const Value& filter, const sim::World& world);

/// Follows one run, through its seeks and edits, and tells what looks wrong in it.
///
///     Findings findings;
///     Simulation run(scenario, findings.watching({}));
///     run.finish();
///     findings.of(run);
class Findings {
 public:
  Findings() = default;
  Findings(const Findings&) = delete;
  Findings& operator=(const Findings&) = delete;

  /// Returns the options with an `onStep` that feeds this object, which must outlive the run.
  scenario::SimulationOptions watching(scenario::SimulationOptions options);

  /// The findings up to the furthest step that the run has played, in order of step.
  [[nodiscard]] std::vector<Finding> of(const scenario::Simulation& run) const;

  /// Whether the fault has shown by the step at which the run stands.
  [[nodiscard]] bool hasSeen(RuntimeFinding kind) const { return watcher_.hasSeen(kind); }

 private:
  [[nodiscard]] std::vector<Finding> slipsOf(const scenario::Simulation& run) const;
  void follow(const scenario::Simulation& run);
  void keepBeside(const scenario::Keyframes& keyframes);

  Watcher watcher_;
  std::map<std::int32_t, Watcher> atKeyframes_;
  CopyOnWrite<std::vector<Occurrence>> atHorizon_;
  CopyOnWrite<std::vector<std::int32_t>> firstUsesAtHorizon_;
};

}  // namespace aggroscope::analysis
