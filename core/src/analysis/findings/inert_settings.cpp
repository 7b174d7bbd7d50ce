#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "settings.hpp"
#include "static_findings.hpp"

namespace aggroscope::analysis {
namespace {

/// Why some settings cannot act in a run.
struct Rule {
  bool holds = false;
  std::string_view cause;
  std::string_view cure;
  std::vector<std::string_view> settings;
};

std::vector<Rule> rulesOf(std::span<const ChangedSetting> changes,
                          std::span<const aggro::Reason* const> reasons) {
  using Reason = const aggro::Reason*;
  const auto noReason = [&](auto test) { return std::none_of(reasons.begin(), reasons.end(), test); };
  const auto isChanged = [&](std::string_view name) {
    return std::any_of(changes.begin(), changes.end(),
                       [&](const ChangedSetting& change) { return change.field->name == name; });
  };
  return {{reasons.empty(),
           "nobody holds any aggro",
           "Add aggro, or leave the setting out.",
           {"MaxAggro", "MaxTargetsPerSource", "DecayPerMinute", "NearDistance", "NearDecayMultiplier",
            "FarDistance", "FarDecayMultiplier"}},
          {noReason([](Reason row) { return row->useOriginLeashDecay; }),
           "no reason in use is leashed",
           "Set bUseOriginLeashDecay in the row of a reason that the run uses.",
           {"OriginLeashDistance", "OriginLeashDecayMultiplier"}},
          {noReason([](Reason row) { return row->autoChase; }),
           "no reason in use starts a chase",
           "Use a reason whose row has bAutoChase.",
           {"PathRefreshIntervalGameMinutes", "TargetMoveThresholdCm", "ChaseInteractionBagId",
            "TargetSwitchRatio"}},
          {noReason([](Reason row) { return row->autoChase && row->offsetDistanceOverride <= 0; }),
           "no reason in use chases without an arrival distance of its own",
           "Change the reason's OffsetDistanceOverride instead.",
           {"OffsetDistance"}},
          {noReason([](Reason row) { return row->autoChase && !row->autoPickupId.empty(); }),
           "no reason in use has an AutoPickupId",
           "Name a row of the AutoPickup table in the row of a reason that the run uses.",
           {"AutoPickupInteractionBagId", "AutoPickupWorldSearchRadiusCm"}},
          {!isChanged("AutoPickupInteractionBagId"),
           "AutoPickupInteractionBagId is None",
           "Give AutoPickupInteractionBagId any name, which switches picking up on.",
           {"AutoPickupWorldSearchRadiusCm"}},
          {!isChanged("Focus"),
           "there is no Focus to measure from",
           "Name an entity as the simulation's Focus.",
           {"SLOD1Distance", "SLOD2Distance"}}};
}

}  // namespace

std::vector<Finding> findInertSettings(const scenario::Simulation& run,
                                       std::span<const aggro::Reason* const> reasonsInUse) {
  std::vector<ChangedSetting> changes = changedSettings(run);
  std::vector<Finding> findings;
  for (const Rule& rule : rulesOf(changes, reasonsInUse)) {
    if (!rule.holds) continue;
    std::string names;
    std::int32_t step = INT32_MAX;
    // A setting is named once, with its first cause.
    std::erase_if(changes, [&](const ChangedSetting& change) {
      if (std::count(rule.settings.begin(), rule.settings.end(), change.field->name) == 0) return false;
      names += concat(names.empty() ? "" : " and ", change.field->name);
      step = std::min(step, change.step);
      return true;
    });
    if (names.empty()) continue;
    findings.push_back({kInertSetting,
                        step,
                        concat("Changing ", names, " has no effect in this run, because ", rule.cause, '.'),
                        std::string(rule.cure),
                        {}});
  }
  return findings;
}

}  // namespace aggroscope::analysis
