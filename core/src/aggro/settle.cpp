// Once a source's entries have changed, its chase, walk back and autonomy follow (A7, A11, A17, A22).
#include "aggroscope/aggro/manager.hpp"

namespace aggroscope::aggro {

/// Returns whether the entry was being chased.
bool Manager::dropEntry(NodeIndex node, const Entry& entry) {
  const bool chased = entry.chaseRunning;
  host_->onEntryRemoved(graph()[node].id, entry.target, entry.total());
  const NodeIndex target = graph().removeEntry(node, entry);
  if (graph().cold(target).holders.empty()) state_.agenda.reviewLater(target);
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

bool Manager::hasChaseEntry(std::span<const Entry> entries) const {
  for (const Entry& entry : entries) {
    if (isChaseEntry(entry)) return true;
  }
  return false;
}

/// Whether no chase has to start or end and no new top target has to be reported, as long as the source's
/// condition stays as it is.
bool Manager::isSteady(const Node& node, const Entry* top, const Entry* chased) const {
  if (top == nullptr) return node.lastTopTarget == EntityId::Invalid;
  if (top->target != node.lastTopTarget) return false;
  return chased != nullptr ? keepsTarget(*chased, *top) : obstacleOf(node, {}) != ChaseObstacle::None;
}

void Manager::settle(NodeIndex node, bool lostChase, ChaseEnd whyLost) {
  Node& source = graph()[node];
  const EntityId id = source.id;
  const Entry* top = topOf(source.entries);
  const Entry* chased = top != nullptr && top->chaseRunning ? top : source.chasedEntry();
  if (!source.awake && !isSteady(source, top, chased)) state_.agenda.wake(graph(), node);
  updateArrivalDistance(source, chased);
  if (source.walkingBack || source.entries.empty()) updateWalkBack(node);
  if (lostChase && host_->endChase(id, whyLost)) NotifyChaseFinished(id);
  if (overrides_.HasActiveChaseAggro.isSet()) return refreshAutonomy(id);
  const bool blocked = hasChaseEntry(graph()[node].entries);
  if (graph()[node].autonomyBlocked != blocked) setAutonomyBlocked(node, blocked);
}

void Manager::updateArrivalDistance(Node& node, const Entry* chased) {
  if (chased == nullptr || chased->topReason() == node.chasedReason) return;
  node.chasedReason = chased->topReason();
  host_->setArrivalDistance(node.id, arrivalDistance(node.chasedReason));
}

void Manager::updateWalkBack(NodeIndex node) {
  Node& source = graph()[node];
  const bool walkingBack = source.walkBackCaptured && source.entries.empty();
  if (std::exchange(source.walkingBack, walkingBack) == walkingBack) return;
  host_->setWalkBack(source.id, walkingBack ? std::optional(graph().cold(node).walkBack) : std::nullopt);
}

void Manager::forgetWalkBack(EntityId source) {
  const NodeIndex node = graph().find(source);
  if (node == kNoIndex || !std::exchange(graph()[node].walkBackCaptured, false)) return;
  updateWalkBack(node);
  state_.agenda.reviewLater(node);
}

void Manager::refreshAutonomy(EntityId source) {
  if (!host_->locate(source)) return;
  const bool blocked = HasActiveChaseAggro(source);
  const NodeIndex node = blocked ? graph().findOrAdd(source) : graph().find(source);
  if (node != kNoIndex) setAutonomyBlocked(node, blocked);
}

void Manager::setAutonomyBlocked(NodeIndex node, bool blocked) {
  Node& source = graph()[node];
  if (source.autonomyBlocked == blocked) return;
  const bool exists = host_->locate(source.id).has_value();  // An override may have destroyed it.
  source.autonomyBlocked = blocked && exists;
  if (!source.autonomyBlocked) state_.agenda.reviewLater(node);
  if (exists) host_->setAutonomyBlocked(source.id, blocked);
}

}  // namespace aggroscope::aggro
