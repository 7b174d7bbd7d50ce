// Questions about the entries that reach no override.
#include <algorithm>

#include "aggroscope/aggro/manager.hpp"
#include "aggroscope/base/detail/sort.hpp"

namespace aggroscope::aggro {

std::span<const Entry> Manager::entriesOf(EntityId source) const {
  const NodeIndex node = graph().find(source);
  return node == kNoIndex ? std::span<const Entry>() : graph()[node].entries;
}

const Entry* Manager::findEntry(EntityId source, EntityId target) const {
  const NodeIndex node = graph().find(source);
  return node == kNoIndex ? nullptr : graph()[node].entryOn(target);
}

std::vector<EntityId> Manager::holdersOf(EntityId target) const {
  std::vector<EntityId> holders;
  if (const NodeIndex node = graph().find(target); node != kNoIndex) {
    for (const NodeIndex holder : graph().cold(node).holders) holders.push_back(graph()[holder].id);
  }
  stableSort(holders);
  return holders;
}

ReasonId Manager::findReason(std::string_view name) const {
  const std::uint32_t index = reasons_.indexOf(name);
  return index == kNoIndex ? ReasonId::None : static_cast<ReasonId>(index);
}

std::string_view Manager::GetTopReason(EntityId source) const {
  const Entry* top = topOf(entriesOf(source));
  return top == nullptr ? kNone : std::string_view(reason(top->topReason()).id);
}

EntityId Manager::GetTopTarget(EntityId source) const { return targetOf(topOf(entriesOf(source))); }

bool Manager::HasAggroByReason(EntityId source, std::string_view reason) const {
  const ReasonId reasonId = findReason(reason);
  const auto entries = entriesOf(source);
  return std::any_of(entries.begin(), entries.end(),
                     [&](const Entry& entry) { return entry.bucketOf(reasonId) != nullptr; });
}

bool Manager::HasHostileAggroTarget(EntityId source, EntityId target) const {
  const Entry* entry = findEntry(source, target);
  return entry != nullptr &&
         std::any_of(entry->buckets.begin(), entry->buckets.end(), [&](const Bucket& bucket) {
           return reason(bucket.reason).disposition == Disposition::Hostile;
         });
}

bool Manager::IsAggroTargetOf(EntityId source, EntityId target) const {
  return findEntry(source, target) != nullptr;
}

}  // namespace aggroscope::aggro
