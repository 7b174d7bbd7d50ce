#pragma once

#include "aggroscope/aggro/fields.hpp"
#include "aggroscope/aggro/host.hpp"
#include "aggroscope/aggro/manager.hpp"
#include "values.hpp"

// The aggro manager's types as JavaScript sees them, under the game's names.
namespace aggroscope::managers {

template <>
struct Names<aggro::Disposition> {
  static constexpr const char* kNames[] = {"Hostile", "Neutral", "Friendly"};
};
template <>
struct Names<aggro::ChaseEnd> {
  static constexpr const char* kNames[] = {"Arrived", "Paused",  "Switched", "Lost",
                                           "Cleared", "Aborted", "Finished"};
};
template <>
struct Names<aggro::Refusal> {
  static constexpr const char* kNames[] = {"Value", "Reason", "Entity", "TooManyTargets"};
};
template <>
struct Names<aggro::Reduction> {
  static constexpr const char* kNames[] = {"Decay", "Leash", "Cap", "Call"};
};
template <>
struct Names<aggro::ChaseObstacle> {
  static constexpr const char* kNames[] = {
      "None",         "NoAggro",     "ChaseRunning",    "InstantReason",
      "ArrivalFired", "UserAborted", "ArrivalDeferred", "NoChaseInteraction",
      "Possessed",    "Stunned",     "Disabled",        "NoPath"};
  static_assert(std::size(kNames) == static_cast<std::size_t>(aggro::ChaseObstacle::NoPath) + 1);
};

template <>
struct Fields<aggro::Settings> {
  static void forEach(auto& settings, auto visit) { aggro::forEachField(settings, visit); }
};

template <>
struct Fields<aggro::Reason> {
  static void forEach(auto& row, auto visit) {
    aggro::forEachField(row, visit);
    visit("Comment", row.comment);
  }
};

template <>
struct Fields<aggro::BucketRecord> {
  static void forEach(auto& bucket, auto visit) {
    visit("Reason", bucket.reason);
    visit("Value", bucket.value);
    visit("LastUpdateGameTimeTicks", bucket.lastUpdateGameTimeTicks);
    visit("OriginLocation", bucket.originLocation);
    visit("bOriginCaptured", bucket.originCaptured);
  }
};

template <>
struct Fields<aggro::EntryRecord> {
  static void forEach(auto& entry, auto visit) {
    visit("TargetEntityId", entry.targetEntityId);
    visit("Reasons", entry.reasons);
    visit("LastDecayGameTimeTicks", entry.lastDecayGameTimeTicks);
    visit("bArrivalFired", entry.arrivalFired);
    visit("bArrivalDeferred", entry.arrivalDeferred);
    visit("bChasingActionRunning", entry.chasingActionRunning);
    visit("bUserAborted", entry.userAborted);
    visit("bPickupDecisionMade", entry.pickupDecisionMade);
    visit("PickupTargetEntityId", entry.pickupTargetEntityId);
    visit("Total", entry.total);
    visit("TopReason", entry.topReason);
    visit("DeferredReason", orNone(entry.deferredReason));
  }
};

template <>
struct Fields<aggro::SourceRecord> {
  static void forEach(auto& source, auto visit) {
    visit("Entries", source.entries);
    visit("TopEntryIndexCache", source.topEntryIndexCache);
    visit("WalkBackLocation", source.walkBackLocation);
    visit("bWalkBackCaptured", source.walkBackCaptured);
  }
};

}  // namespace aggroscope::managers
