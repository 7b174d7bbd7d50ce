// Starting and ending chases, and firing arrivals (A15 to A18).
#include <utility>

#include "aggroscope/aggro/manager.hpp"
#include "aggroscope/base/detail/limits.hpp"

namespace aggroscope::aggro {

ChaseObstacle Manager::chaseObstacle(EntityId source) const {
  const NodeIndex node = graph().find(source);
  if (node == kNoIndex || !host_->locate(source)) return ChaseObstacle::NoAggro;
  return obstacleOf(graph()[node], host_->conditionOf(source));
}

ChaseObstacle Manager::obstacleOf(const Node& node, Condition condition) const {
  const Entry* top = topOf(node.entries);
  if (top == nullptr) return ChaseObstacle::NoAggro;
  if (node.chasedEntry() != nullptr) return ChaseObstacle::ChaseRunning;
  if (!isChaseEntry(*top)) return ChaseObstacle::InstantReason;
  if (top->arrivalFired) return ChaseObstacle::ArrivalFired;
  if (top->userAborted) return ChaseObstacle::UserAborted;
  if (top->arrivalDeferred()) return ChaseObstacle::ArrivalDeferred;
  if (isNone(GetSetting().chaseInteractionBagId)) return ChaseObstacle::NoChaseInteraction;
  if (leavesToPlayer(top->topReason(), condition)) return ChaseObstacle::Possessed;
  if (condition.stunned) return ChaseObstacle::Stunned;
  if (condition.disabled) return ChaseObstacle::Disabled;
  if (host_->hasGivenUpOn(node.id, top->target)) return ChaseObstacle::NoPath;
  return ChaseObstacle::None;
}

bool Manager::leavesToPlayer(ReasonId id, Condition condition) const {
  return condition.possessed && reason(id).possessManualControl;
}

bool Manager::keepsTarget(const Entry& chased, const Entry& top) const {
  return isChaseEntry(chased) &&
         (&chased == &top || top.total() <= GetSetting().targetSwitchRatio * chased.total());
}

void Manager::steerChase(NodeIndex node) {
  const EntityId source = graph()[node].id;
  if (graph()[node].entries.empty()) return;
  Condition condition = host_->conditionOf(source);
  if (const Entry* chased = graph()[node].chasedEntry()) {
    if (!condition.paused() && keepsTarget(*chased, *topOf(graph()[node].entries))) return;
    if (!condition.paused() && isChaseEntry(*chased) && !host_->mayRetarget(source))
      return state_.agenda.wake(graph(), node);
    if (!host_->endChase(source, condition.paused() ? ChaseEnd::Paused : ChaseEnd::Switched)) return;
    if (condition.paused()) {
      NotifyChaseFinished(source);
      if (!host_->locate(source)) return;
    } else {
      // In the game a switch only gives the running action a new path, so no override hears of it (G14).
      stopChase(node, ChaseEnd::Finished);
    }
    condition = host_->conditionOf(source);
  }
  const ChaseObstacle obstacle = obstacleOf(graph()[node], condition);
  if (obstacle == ChaseObstacle::None) {
    startChase(node);
    // Ending the old chase woke the source, so that a new one would start. That has now been done.
    const Node& started = graph()[node];
    if (isSteady(started, topOf(started.entries), started.chasedEntry()) &&
        started.deferredEntry() == nullptr)
      state_.agenda.cancelWake(graph(), node);
  }
  if (obstacle == ChaseObstacle::Stunned) state_.agenda.wake(graph(), node);
}

void Manager::startChase(NodeIndex node) {
  Node& source = graph()[node];
  AGGROSCOPE_ASSERT(!source.entries.empty() && source.chasedEntry() == nullptr,
                    "A source has one chase at most");
  Entry& top = *source.entryOn(topOf(source.entries)->target);
  const std::optional<Vec3> position = host_->locate(source.id);
  if (!position || !host_->locate(top.target)) return;
  if (!std::exchange(source.walkBackCaptured, true)) graph().cold(node).walkBack = *position;
  top.chaseRunning = true;
  source.chasedReason = top.topReason();
  host_->startChase(source.id, top.target, arrivalDistance(source.chasedReason));
  considerPickup(source.id, top);
}

void Manager::considerPickup(EntityId source, Entry& entry) {
  if (reason(entry.topReason()).autoPickupId.empty() || isNone(GetSetting().autoPickupInteractionBagId))
    return;
  if (!entry.pickupDecisionMade) {
    const std::optional<EntityId> choice = host_->choosePickup(source, entry.topReason());
    entry.pickupDecisionMade = choice.has_value();
    graph().setPickup(source, entry.target, choice.value_or(EntityId::Invalid));
  }
  if (const EntityId object = graph().pickupOf(source, entry.target); object != EntityId::Invalid)
    host_->fetchFirst(source, object);
}

void Manager::forgetPickupDecisions(EntityId source) {
  const NodeIndex node = graph().find(source);
  if (node == kNoIndex) return;
  for (Entry& entry : graph()[node].entries) {
    entry.pickupDecisionMade = false;
    graph().setPickup(source, entry.target, EntityId::Invalid);
  }
}

void Manager::stopChase(NodeIndex node, ChaseEnd why) {
  if (node == kNoIndex || graph()[node].chasedEntry() == nullptr) return;
  for (Entry& entry : graph()[node].entries) entry.chaseRunning = false;
  host_->endChase(graph()[node].id, why);
  state_.agenda.wake(graph(), node);
}

void Manager::abort(EntityId source) {
  stopChase(graph().find(source), ChaseEnd::Aborted);
  if (const NodeIndex node = graph().find(source); node != kNoIndex) {
    for (Entry& entry : graph()[node].entries) entry.userAborted = true;
  }
}

void Manager::arrive(EntityId source, EntityId target) {
  const Entry* entry = findEntry(source, target);
  if (entry == nullptr) return;
  if (entry->chaseRunning) stopChase(graph().find(source), ChaseEnd::Arrived);
  if (!entry->arrivalFired) fire(graph().find(source), target, entry->topReason());
}

void Manager::fire(NodeIndex node, EntityId target, ReasonId reasonId) {
  const EntityId source = graph()[node].id;
  if (!host_->locate(source)) return;
  AGGROSCOPE_ASSERT(graph()[node].entryOn(target) != nullptr, "Only an entry can fire");
  Entry& entry = *graph()[node].entryOn(target);
  const Reason& row = reason(reasonId);
  const Condition condition = host_->conditionOf(source);
  if (entry.arrivalDeferred() || condition.stunned) state_.agenda.wake(graph(), node);

  entry.deferredReason = ReasonId::None;
  if (leavesToPlayer(reasonId, condition)) return;
  if (condition.stunned) {
    entry.deferredReason = reasonId;
    return host_->onArrivalDeferred(source, target, reasonId);
  }
  if (row.autoChase || !isChaseEntry(entry)) entry.arrivalFired = true;
  positions_.clear();
  fireInChain(source, target, reasonId);
}

void Manager::fireInChain(EntityId source, EntityId target, ReasonId reasonId) {
  if (chainDepth_ == 0) chainSize_ = 0;
  if (chainDepth_ == limits::kArrivalChainDepth || chainSize_ == limits::kArrivalChainSize) {
    return host_->onRunaway(source, target, reasonId);
  }
  ++chainSize_;
  const ScopedValue depth(chainDepth_, chainDepth_ + 1);
  host_->fireArrival(source, target, reasonId);
}

void Manager::fireDeferred(NodeIndex node) {
  // A firing may call back into the manager and change the entries, so each round searches them again.
  while (const Entry* deferred = graph()[node].deferredEntry()) {
    if (!host_->locate(graph()[node].id)) return;
    if (host_->conditionOf(graph()[node].id).stunned) return state_.agenda.wake(graph(), node);
    fire(node, deferred->target, deferred->deferredReason);
  }
}

double Manager::arrivalDistance(ReasonId id) const {
  const double own = reason(id).offsetDistanceOverride;
  return own > 0 ? own : GetSetting().offsetDistance;
}

}  // namespace aggroscope::aggro
