// Once a source's entries have changed, its chase, walk back and autonomy follow (A7, A11, A17, A22).
#include <algorithm>

#include "aggroscope/aggro/manager.hpp"

namespace aggroscope::aggro {

/// Returns whether it was the chased one.
bool Manager::dropEntry(NodeIndex node, const Entry& entry) {
  const bool chased = entry.chaseRunning;
  host_.onEntryRemoved(graph()[node].id, entry.target, entry.total());
  const NodeIndex target = graph().removeEntry(node, entry);
  if (graph()[target].holders.empty()) state_.agenda.doubt(target);
  return chased;
}

/// Returns whether the chased one was among them.
bool Manager::dropEmptyEntries(NodeIndex node) {
  const auto& entries = graph()[node].entries;
  bool lostChase = false;
  for (std::size_t i = 0; i < entries.size();) {
    if (entries[i].buckets.empty()) {
      lostChase |= dropEntry(node, entries[i]);
    } else {
      ++i;
    }
  }
  return lostChase;
}

void Manager::settle(NodeIndex node, bool lostChase, ChaseEnd whyLost) {
  Node& source = graph()[node];
  if (!source.awake && !isSteady(source)) state_.agenda.wake(graph(), node);
  updateArrivalDistance(source);
  updateWalkBack(source);
  if (lostChase && host_.endChase(source.id, whyLost)) NotifyChaseFinished(source.id);
  updateAutonomy(node);
}

void Manager::updateArrivalDistance(Node& node) {
  const Entry* chased = node.chasedEntry();
  if (chased == nullptr || chased->topReason() == node.chasedReason) return;
  node.chasedReason = chased->topReason();
  host_.setArrivalDistance(node.id, arrivalDistance(node.chasedReason));
}

void Manager::updateWalkBack(Node& node) {
  const bool walkingBack = node.walkBackCaptured && node.entries.empty();
  if (std::exchange(node.walkingBack, walkingBack) == walkingBack) return;
  host_.setWalkBack(node.id, walkingBack ? std::optional(node.walkBack) : std::nullopt);
}

void Manager::forgetWalkBack(EntityId source) {
  const NodeIndex node = graph().find(source);
  if (node == kNoIndex || !std::exchange(graph()[node].walkBackCaptured, false)) return;
  updateWalkBack(graph()[node]);
  state_.agenda.doubt(node);
}

bool Manager::holdsChaseEntry(std::span<const Entry> entries) const {
  return std::any_of(entries.begin(), entries.end(), [&](const Entry& entry) { return isChaseEntry(entry); });
}

void Manager::updateAutonomy(NodeIndex node) {
  if (overrides_.HasActiveChaseAggro.isSet()) return refreshAutonomy(graph()[node].id);
  setAutonomyBlocked(node, holdsChaseEntry(graph()[node].entries));
}

void Manager::refreshAutonomy(EntityId source) {
  if (!host_.locate(source)) return;
  const bool blocked = HasActiveChaseAggro(source);
  const NodeIndex node = blocked ? graph().findOrAdd(source) : graph().find(source);
  if (node != kNoIndex) setAutonomyBlocked(node, blocked);
}

void Manager::setAutonomyBlocked(NodeIndex node, bool blocked) {
  Node& source = graph()[node];
  if (source.autonomyBlocked == blocked) return;
  const bool exists = host_.locate(source.id).has_value();  // An override may have destroyed it.
  source.autonomyBlocked = blocked && exists;
  if (!source.autonomyBlocked) state_.agenda.doubt(node);
  if (exists) host_.setAutonomyBlocked(source.id, blocked);
}

}  // namespace aggroscope::aggro
