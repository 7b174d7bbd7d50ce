// Adding to entries and taking from them (A1 to A8, A20, A21).
#include <algorithm>
#include <limits>

#include "take.hpp"

namespace aggroscope::aggro {

bool Manager::add(EntityId source, EntityId target, std::int32_t value, std::string_view reasonName) {
  const auto refuse = [&](Refusal why) {
    host_.onRefused(source, target, reasonName, why);
    return false;
  };
  // Looked up first, so that the checks below run while the source's entries are on their way.
  host_.willLocate(source);
  host_.willLocate(target);
  NodeIndex node = graph().find(source);
  if (node != kNoIndex) graph()[node].prefetchEntries();

  if (value <= 0) return refuse(Refusal::Value);
  const ReasonId reasonId = findReason(reasonName);
  if (reasonId == ReasonId::None) return refuse(Refusal::Reason);
  if (source == target || source == EntityId::Invalid || target == EntityId::Invalid) {
    return refuse(Refusal::Entity);
  }
  const std::optional<Vec3> position = host_.locate(source);
  if (!position || !host_.locate(target)) return refuse(Refusal::Entity);

  const Ticks now = host_.now();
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
  host_.onAdded(source, target, reasonId, value);
  addToBucket(source, *entry, {value, reasonId, now, *position});
  entry->arrivalFired = false;
  entry->userAborted = false;

  const ReasonId topReason = entry->topReason();
  const bool instant = !reason(reasonId).autoChase;
  if (instant) fire(node, target, reasonId);
  const bool survived = !instant || host_.locate(source);  // The host's firing may have destroyed it.
  if (survived && !reason(topReason).onTriggeredEmotionId.empty()) host_.applyEmotion(source, topReason);
  settle(node);
  return true;
}

void Manager::addToBucket(EntityId source, Entry& entry, const Bucket& added) {
  Bucket newest = added;
  if (Bucket* known = entry.bucketOf(added.reason)) {
    const std::int32_t room = std::numeric_limits<std::int32_t>::max() - known->value;
    newest.value = known->value + std::min(added.value, room);
    newest.origin = known->origin;
    entry.buckets.erase(known);
  }
  const std::int64_t total = std::int64_t{entry.total()} + newest.value;
  entry.buckets.append(newest);
  takeOldestFirst(source, entry, total - std::max(GetSetting().maxAggro, 1), Reduction::Cap);
}

void Manager::decrease(EntityId source, std::optional<EntityId> target, ReasonId reasonId,
                       std::int32_t value) {
  const NodeIndex node = graph().find(source);
  if (node == kNoIndex || value <= 0) return;
  bool changed = false;
  for (Entry& entry : graph()[node].entries) {
    Bucket* bucket = entry.bucketOf(reasonId);
    if (bucket == nullptr || (target && entry.target != *target)) continue;
    take(source, entry, bucket, std::min(value, bucket->value), Reduction::Call);
    changed = true;
  }
  if (changed) settle(node, dropEmptyEntries(node));
}

void Manager::remove(EntityId source, std::optional<EntityId> target, ChaseEnd whyLost) {
  const NodeIndex node = graph().find(source);
  if (node == kNoIndex) return;
  const auto& entries = graph()[node].entries;
  if (target) {
    if (const Entry* entry = graph()[node].entryOn(*target)) settle(node, dropEntry(node, *entry), whyLost);
  } else if (!entries.empty()) {
    bool lostChase = false;
    while (!entries.empty()) lostChase |= dropEntry(node, entries.front());
    settle(node, lostChase, whyLost);
  }
}

void Manager::removeBucket(EntityId source, EntityId target, ReasonId reasonId) {
  const NodeIndex node = graph().find(source);
  Entry* entry = graph()[node].entryOn(target);
  Bucket* bucket = entry == nullptr ? nullptr : entry->bucketOf(reasonId);
  if (bucket == nullptr) return;
  if (entry->buckets.size() == 1) return remove(source, target, ChaseEnd::Cleared);
  entry->buckets.erase(bucket);
  settle(node);
}

void Manager::removeEntity(EntityId entity) {
  const NodeIndex node = graph().find(entity);
  if (node == kNoIndex) return;
  if (!host_.locate(entity)) {
    forgetWalkBack(entity);
    graph()[node].lastTopTarget = EntityId::Invalid;
    graph()[node].autonomyBlocked = false;
  }
  remove(entity, {});
  for (const EntityId holder : holdersOf(entity)) remove(holder, entity);
}

}  // namespace aggroscope::aggro
