#include "adopt.hpp"

#include <algorithm>
#include <utility>

#include "aggroscope/base/detail/text.hpp"

namespace aggroscope::recording {
namespace {

using Buckets = std::vector<aggro::BucketRecord>;

/// The difference comes off the oldest buckets, as decay would, or joins the newest.
void changeTotal(Buckets& buckets, std::int32_t from, std::int32_t to) {
  if (to > from) buckets.back().value += to - from;
  std::int32_t excess = from - to;
  for (aggro::BucketRecord& bucket : buckets) {
    const std::int32_t taken = std::clamp(excess, 0, bucket.value);
    bucket.value -= taken;
    excess -= taken;
  }
  std::erase_if(buckets, [](const aggro::BucketRecord& bucket) { return bucket.value == 0; });
}

Buckets bucketsOf(const RecordedEntry& recorded, const aggro::EntryRecord& known, Ticks now,
                  const Vec3& position) {
  Buckets buckets;
  for (const RecordedBucket& bucket : recorded.buckets) {
    const auto old = std::find_if(
        known.reasons.begin(), known.reasons.end(),
        [&](const aggro::BucketRecord& other) { return equalsIgnoringCase(other.reason, bucket.reason); });
    const bool isNew = old == known.reasons.end();
    buckets.push_back({bucket.reason, bucket.value,
                       bucket.lastUpdate.value_or(isNew ? now : old->lastUpdateGameTimeTicks),
                       bucket.origin.value_or(isNew ? position : old->originLocation)});
  }
  if (!buckets.empty()) return buckets;

  const std::int32_t total = recorded.total.value_or(std::max(known.total, 1));
  if (known.reasons.empty() ||
      (!recorded.topReason.empty() && !equalsIgnoringCase(recorded.topReason, known.topReason))) {
    return {{recorded.topReason.empty() ? std::string(kUnknownReason) : recorded.topReason, total, now,
             position}};
  }
  buckets = known.reasons;
  changeTotal(buckets, known.total, total);
  return buckets;
}

}  // namespace

void adopt(aggro::Manager& manager, const AggroLine& line, Ticks now, const Vec3& position,
           const std::optional<Vec3>& walkBack) {
  const aggro::SourceRecord known = manager.recordOf(line.source);
  const auto learn = [&](const std::string& reason) {
    if (manager.findReason(reason) == aggro::ReasonId::None) manager.addReason({.id = reason});
  };
  const auto statedChase =
      std::find_if(line.entries.begin(), line.entries.end(),
                   [](const RecordedEntry& entry) { return entry.chaseRunning == true; });

  aggro::SavedSource saved{.id = line.source};
  for (const RecordedEntry& recorded : line.entries) {
    const auto old = std::find_if(
        known.entries.begin(), known.entries.end(),
        [&](const aggro::EntryRecord& entry) { return entry.targetEntityId == recorded.target; });
    aggro::EntryRecord entry =
        old != known.entries.end()
            ? *old
            : aggro::EntryRecord{.targetEntityId = recorded.target, .lastDecayGameTimeTicks = now};
    entry.reasons = bucketsOf(recorded, entry, now, position);
    // A recorded total has had every decay that was due by now.
    const Ticks minutesDue =
        recorded.total ? std::max<Ticks>(now - entry.lastDecayGameTimeTicks, 0) / kTicksPerMinute : 0;
    entry.lastDecayGameTimeTicks =
        recorded.lastDecay.value_or(entry.lastDecayGameTimeTicks + minutesDue * kTicksPerMinute);
    // A manager has one chase for each source, even if the recording claims more.
    entry.chasingActionRunning = statedChase != line.entries.end()
                                     ? &*statedChase == &recorded
                                     : recorded.chaseRunning.value_or(entry.chasingActionRunning);
    entry.arrivalFired = recorded.arrivalFired.value_or(entry.arrivalFired);
    entry.userAborted = recorded.userAborted.value_or(entry.userAborted);
    entry.arrivalDeferred = recorded.arrivalDeferred.value_or(entry.arrivalDeferred);
    if (!recorded.deferredReason.empty()) entry.deferredReason = recorded.deferredReason;
    if (isNone(entry.deferredReason)) entry.deferredReason = entry.reasons.back().reason;
    if (entry.arrivalDeferred) learn(entry.deferredReason);
    for (const aggro::BucketRecord& bucket : entry.reasons) learn(bucket.reason);
    saved.aggro.entries.push_back(std::move(entry));
  }
  saved.aggro.walkBackCaptured = walkBack.has_value();
  saved.aggro.walkBackLocation = walkBack.value_or(Vec3());
  manager.loadSource(saved);
}

}  // namespace aggroscope::recording
