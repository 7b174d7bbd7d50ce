// Taking from entries, and removing them (A7, A8, A20, A21).
#include <algorithm>

#include "aggroscope/aggro/manager.hpp"

namespace aggroscope::aggro {

void Manager::takeOldestFirst(EntityId source, Entry& entry, std::int64_t amount, Reduction why,
                              const Vec3* onlyLeashedFrom) {
  if (amount <= 0) return;
  entry.buckets.reduce([&](const Bucket& bucket) {
    if (amount == 0 || (onlyLeashedFrom != nullptr && !isLeashed(bucket, *onlyLeashedFrom))) return 0;
    const auto taken = static_cast<std::int32_t>(std::min<std::int64_t>(amount, bucket.value));
    amount -= taken;
    host_->onReduced(source, entry.target, bucket.reason, taken, why);
    return taken;
  });
}

void Manager::decrease(EntityId source, std::optional<EntityId> target, ReasonId reasonId,
                       std::int32_t value) {
  const NodeIndex node = graph().find(source);
  if (node == kNoIndex || value <= 0) return;
  bool changed = false;
  for (Entry& entry : graph()[node].entries) {
    if ((target && entry.target != *target) || entry.bucketOf(reasonId) == nullptr) continue;
    entry.buckets.reduce([&](const Bucket& bucket) {
      if (bucket.reason != reasonId) return 0;
      const std::int32_t taken = std::min(value, bucket.value);
      host_->onReduced(source, entry.target, reasonId, taken, Reduction::Call);
      return taken;
    });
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
  if (entry == nullptr || entry->bucketOf(reasonId) == nullptr) return;
  if (entry->buckets.size() == 1) return remove(source, target, ChaseEnd::Cleared);
  entry->buckets.reduce([&](const Bucket& bucket) { return bucket.reason == reasonId ? bucket.value : 0; });
  settle(node);
}

void Manager::removeEntity(EntityId entity) {
  const NodeIndex node = graph().find(entity);
  if (node == kNoIndex) return;
  if (!host_->locate(entity)) {
    forgetWalkBack(entity);
    graph()[node].lastTopTarget = EntityId::Invalid;
    graph()[node].autonomyBlocked = false;
  }
  remove(entity, {});
  for (const EntityId holder : holdersOf(entity)) remove(holder, entity);
}

void Manager::removeDangling() {
  std::vector<Agenda::Visit> gone;
  for (const Agenda::Visit& visit : state_.agenda.awake()) {
    if (!host_->locate(visit.id)) gone.push_back(visit);
  }
  std::sort(gone.begin(), gone.end());
  for (const auto& [id, node] : gone) {
    if (graph().isLinked(node)) host_->onDangling(id);
  }
  for (const auto& [id, node] : gone) removeEntity(id);
}

}  // namespace aggroscope::aggro
