#pragma once

#include <concepts>
#include <type_traits>

#include "aggroscope/aggro/reason.hpp"
#include "aggroscope/aggro/settings.hpp"

// The game's names for the fields, for code that cannot use the descriptions in `sim`. Each function calls
// `visit(name, field)` for every field.
namespace aggroscope::aggro {

template <class S>
requires std::same_as<std::remove_const_t<S>, Settings>
void forEachField(S& settings, auto visit) {
  visit("MaxAggro", settings.maxAggro);
  visit("MaxTargetsPerSource", settings.maxTargetsPerSource);
  visit("DecayPerMinute", settings.decayPerMinute);
  visit("NearDistance", settings.nearDistance);
  visit("NearDecayMultiplier", settings.nearDecayMultiplier);
  visit("FarDistance", settings.farDistance);
  visit("FarDecayMultiplier", settings.farDecayMultiplier);
  visit("OriginLeashDistance", settings.originLeashDistance);
  visit("OriginLeashDecayMultiplier", settings.originLeashDecayMultiplier);
  visit("OffsetDistance", settings.offsetDistance);
  visit("PathRefreshIntervalGameMinutes", settings.pathRefreshIntervalGameMinutes);
  visit("TargetMoveThresholdCm", settings.targetMoveThresholdCm);
  visit("ChaseInteractionBagId", settings.chaseInteractionBagId);
  visit("AutoPickupInteractionBagId", settings.autoPickupInteractionBagId);
  visit("AutoPickupWorldSearchRadiusCm", settings.autoPickupWorldSearchRadiusCm);
  visit("TargetSwitchRatio", settings.targetSwitchRatio);
}

/// The comment is left out, since no rule reads it.
template <class R>
requires std::same_as<std::remove_const_t<R>, Reason>
void forEachField(R& row, auto visit) {
  visit("Id", row.id);
  visit("bAutoChase", row.autoChase);
  visit("Disposition", row.disposition);
  visit("bPossessManualControl", row.possessManualControl);
  visit("bUseOriginLeashDecay", row.useOriginLeashDecay);
  visit("OffsetDistanceOverride", row.offsetDistanceOverride);
  visit("OnArrivedInteractionId", row.onArrivedInteractionId);
  visit("OnArrivedScriptIdList", row.onArrivedScriptIds);
  visit("OnArrivedHowlingId", row.onArrivedHowlingId);
  visit("OnTriggeredEmotionId", row.onTriggeredEmotionId);
  visit("AutoPickupId", row.autoPickupId);
}

}  // namespace aggroscope::aggro
