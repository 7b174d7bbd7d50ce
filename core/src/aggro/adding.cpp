// Adding to entries (A1 to A6).
#include <algorithm>

#include "aggroscope/aggro/manager.hpp"
#include "read_ahead.hpp"

namespace aggroscope::aggro {

bool Manager::AddAggro(EntityId source, EntityId target, std::int32_t value, std::string_view reason) {
  if (areAddsWatched()) [[unlikely]]
    return addWatched(source, target, value, reason);
  // Asked for first, so that the checks run while this memory is on its way. This path is kept short, so that
  // the processor reaches the next call's prefetch while it waits.
  graph().prefetchEntries(source);
  return add(source, target, value, reason);
}

bool Manager::addWatched(EntityId source, EntityId target, std::int32_t value, std::string_view reason) {
  const ObservedCall observed(observer_, {"AddAggro", source, target, value, reason},
                              overrides_.AddAggro.isSet());
  if (overrides_.AddAggro.isSet()) positions_.clear();
  const auto native = [&] { return add(source, target, value, reason); };
  return observed.gave(overrides_.AddAggro.dispatch(native, source, target, value, reason));
}

std::size_t Manager::AddAggroBatch(std::span<const Addition> additions) {
  std::size_t accepted = 0;
  for (std::size_t i = 0; i < additions.size(); ++i) {
    if (i % kReadAhead == 0) readAhead(additions.subspan(i));
    const auto& [source, target, value, reasonName] = additions[i];
    accepted += areAddsWatched() ? addWatched(source, target, value, reasonName)
                                 : add(source, target, value, reasonName);
  }
  positions_.clear();
  return accepted;
}

/// Each stage starts the read that the stage before it will need, so no read waits for another.
void Manager::readAhead(std::span<const Addition> additions) {
  EntityId* needed = positions_.begin(2 * kReadAhead);
  for (const Addition& addition : block(additions, 0)) {
    *needed++ = addition.source;
    *needed++ = addition.target;
  }
  positions_.fetch(needed);
  if (additions.size() <= kStageDistance) return;
  for (const Addition& addition : block(additions, 1)) {
    const NodeIndex node = graph().guess(addition.source);
    if (node != kNoIndex) graph()[node].preloadEntries();
  }
  for (const Addition& addition : block(additions, 2)) {
    const NodeIndex node = graph().guess(addition.source);
    if (node != kNoIndex) graph().preloadNode(node);
  }
  for (const Addition& addition : block(additions, 3)) graph().preloadIndex(addition.source);
}

bool Manager::add(EntityId source, EntityId target, std::int32_t value, std::string_view reasonName) {
  const auto refuse = [&](Refusal why) {
    host_->onRefused(source, target, reasonName, why);
    return false;
  };
  NodeIndex node = graph().find(source);

  if (value <= 0) return refuse(Refusal::Value);
  if (lastAddedReason_ == ReasonId::None || reason(lastAddedReason_).id != reasonName) {
    lastAddedReason_ = findReason(reasonName);
  }
  const ReasonId reasonId = lastAddedReason_;
  if (reasonId == ReasonId::None) return refuse(Refusal::Reason);
  if (source == target || source == EntityId::Invalid || target == EntityId::Invalid) {
    return refuse(Refusal::Entity);
  }
  std::optional<Vec3> spares[2];
  const std::optional<Vec3>& position = positions_.locate(source, spares[0]);
  if (!position || !positions_.locate(target, spares[1])) return refuse(Refusal::Entity);

  const Ticks now = host_->now();
  AGGROSCOPE_ASSERT(now >= 0, "The clock is never negative");
  if (node == kNoIndex) node = graph().findOrAdd(source);
  Entry* entry = graph()[node].entryOn(target);
  if (entry == nullptr) {
    if (std::ssize(graph()[node].entries) >= GetSetting().maxTargetsPerSource) {
      return refuse(Refusal::TooManyTargets);
    }
    entry = &graph().addEntry(node, target);
    entry->lastDecay = now;
    state_.agenda.scheduleDecay(graph(), node, now);
  }
  host_->onAdded(source, target, reasonId, value);
  entry->buckets.add({value, reasonId, now, *position});
  const std::int64_t overCap = std::int64_t{entry->buckets.total()} - std::max(GetSetting().maxAggro, 1);
  if (overCap > 0) takeOldestFirst(source, *entry, overCap, Reduction::Cap);
  entry->arrivalFired = false;
  entry->userAborted = false;

  const ReasonId topReason = entry->topReason();
  const bool instant = !reason(reasonId).autoChase;
  if (instant) fire(node, target, reasonId);
  const bool survived = !instant || host_->locate(source);  // The host's firing may have destroyed it.
  if (survived && !reason(topReason).onTriggeredEmotionId.empty()) host_->applyEmotion(source, topReason);
  settle(node);
  return true;
}

}  // namespace aggroscope::aggro
