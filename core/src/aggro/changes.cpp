// Adding to entries and taking from them (A1 to A8, A20, A21).
#include <algorithm>
#include <limits>

#include "aggroscope/aggro/manager.hpp"

namespace aggroscope::aggro {

bool Manager::add(EntityId source, EntityId target, std::int32_t value, std::string_view reasonName) {
  const auto refuse = [&](Refusal why) {
    host_.onRefused(source, target, reasonName, why);
    return false;
  };
  if (value <= 0) return refuse(Refusal::Value);
  const ReasonId reasonId = findReason(reasonName);
  if (reasonId == ReasonId::None) return refuse(Refusal::Reason);
  if (source == target || source == EntityId::Invalid || target == EntityId::Invalid) {
    return refuse(Refusal::Entity);
  }
  const std::optional<Vec3> position = host_.locate(source);
  if (!position || !host_.locate(target)) return refuse(Refusal::Entity);

  const Ticks now = host_.now();
  const NodeIndex node = graph().findOrAdd(source);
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
  if (!reason(reasonId).autoChase) fire(node, target, reasonId);
  if (!reason(topReason).onTriggeredEmotionId.empty()) host_.applyEmotion(source, topReason);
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

void Manager::takeOldestFirst(EntityId source, Entry& entry, std::int64_t amount, Reduction why,
                              const Vec3* onlyLeashedFrom) {
  for (Bucket* bucket = entry.buckets.begin(); amount > 0 && bucket != entry.buckets.end();) {
    if (onlyLeashedFrom != nullptr && !isLeashed(*bucket, *onlyLeashedFrom)) {
      ++bucket;
      continue;
    }
    const auto taken = static_cast<std::int32_t>(std::min<std::int64_t>(amount, bucket->value));
    amount -= taken;
    take(source, entry, bucket, taken, why);  // Either the amount is spent, or the next bucket slides here.
  }
}

void Manager::take(EntityId source, Entry& entry, Bucket* bucket, std::int32_t amount, Reduction why) {
  host_.onReduced(source, entry.target, bucket->reason, amount, why);
  bucket->value -= amount;
  if (bucket->value == 0) entry.buckets.erase(bucket);
}

}  // namespace aggroscope::aggro
