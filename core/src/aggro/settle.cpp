// Once a source's entries have changed, its chase, walk back and autonomy follow (A7, A11, A17, A22).
#include "aggroscope/aggro/manager.hpp"

namespace aggroscope::aggro {

/// Returns whether the entry was being chased.
bool Manager::dropEntry(NodeIndex node, const Entry& entry) {
  const bool chased = entry.chaseRunning;
  host_->onEntryRemoved(graph()[node].id, entry.target, entry.total());
  const NodeIndex target = graph().removeEntry(node, entry);
  if (graph()[target].holders.empty()) state_.agenda.reviewLater(target);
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

Manager::Survey Manager::survey(std::span<const Entry> entries) const {
  Survey seen{.top = topOf(entries)};
  // At most one entry is chased. Adding up needs no branch, which a processor could not predict.
  std::size_t chasedNumber = 0;
  std::size_t number = 0;
  for (const Entry& entry : entries) {
    chasedNumber += ++number * static_cast<std::size_t>(entry.chaseRunning);
    seen.anyDeferred |= entry.arrivalDeferred();
  }
  if (chasedNumber != 0) seen.chased = &entries[chasedNumber - 1];
  for (const Entry& entry : entries) {
    seen.anyChaseEntry = isChaseEntry(entry);
    if (seen.anyChaseEntry) break;
  }
  return seen;
}

/// Whether the source can be left alone until its next decay: no chase has to start or end and nothing has to
/// be reported, as long as its condition stays as it is.
bool Manager::isSteady(const Node& node, const Survey& seen) const {
  if (seen.top == nullptr) return node.lastTopTarget == EntityId::Invalid;
  if (seen.top->target != node.lastTopTarget || seen.anyDeferred) return false;
  return seen.chased != nullptr ? keepsTarget(*seen.chased, *seen.top)
                                : obstacleOf(node, {}) != ChaseObstacle::None;
}

void Manager::settle(NodeIndex node, bool lostChase, ChaseEnd whyLost) {
  Node& source = graph()[node];
  const EntityId id = source.id;
  Survey seen = survey(source.entries);
  if (!source.awake && !isSteady(source, seen)) state_.agenda.wake(graph(), node);
  updateArrivalDistance(source, seen.chased);
  if (source.walkingBack || source.entries.empty()) updateWalkBack(source);
  if (lostChase) {
    if (host_->endChase(id, whyLost)) NotifyChaseFinished(id);
    seen = survey(graph()[node].entries);
  }
  if (overrides_.HasActiveChaseAggro.isSet()) return refreshAutonomy(id);
  if (graph()[node].autonomyBlocked != seen.anyChaseEntry) setAutonomyBlocked(node, seen.anyChaseEntry);
}

void Manager::updateArrivalDistance(Node& node, const Entry* chased) {
  if (chased == nullptr || chased->topReason() == node.chasedReason) return;
  node.chasedReason = chased->topReason();
  host_->setArrivalDistance(node.id, arrivalDistance(node.chasedReason));
}

void Manager::updateWalkBack(Node& node) {
  const bool walkingBack = node.walkBackCaptured && node.entries.empty();
  if (std::exchange(node.walkingBack, walkingBack) == walkingBack) return;
  host_->setWalkBack(node.id, walkingBack ? std::optional(node.walkBack) : std::nullopt);
}

void Manager::forgetWalkBack(EntityId source) {
  const NodeIndex node = graph().find(source);
  if (node == kNoIndex || !std::exchange(graph()[node].walkBackCaptured, false)) return;
  updateWalkBack(graph()[node]);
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
