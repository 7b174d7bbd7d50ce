// The public functions that change something, each on its way through its override to its native body.
#include "aggroscope/aggro/manager.hpp"

#include "aggroscope/base/error.hpp"
#include "aggroscope/base/limits.hpp"

namespace aggroscope::aggro {

Manager::Manager(Host& host, Settings settings, std::vector<Reason> reasons)
    : host_(host), reasons_(std::move(reasons)), positions_(host) {
  if (reasons_.size() > limits::kTableRows) {
    throw Error(concat("The Aggro table has more than ", limits::kTableRows, " rows, which is the limit."));
  }
  state_.settings = std::move(settings);
}

bool Manager::AddAggro(EntityId source, EntityId target, std::int32_t value, std::string_view reason) {
  // Asked for first, so that the checks run while this memory is on its way.
  host_.willLocate(source);
  host_.willLocate(target);
  if (overrides_.AddAggro.isSet()) positions_.clear();
  return overrides_.AddAggro.dispatch([&] { return add(source, target, value, reason); },  //
                                      source, target, value, reason);
}

void Manager::DecreaseAggroByReason(EntityId source, std::string_view reason, std::int32_t value) {
  overrides_.DecreaseAggroByReason.dispatch([&] { decrease(source, {}, findReason(reason), value); },  //
                                            source, reason, value);
}

void Manager::DecreaseAggroByTargetReason(EntityId source, EntityId target, std::string_view reason,
                                          std::int32_t value) {
  overrides_.DecreaseAggroByTargetReason.dispatch(
      [&] { decrease(source, target, findReason(reason), value); }, source, target, reason, value);
}

void Manager::RemoveAggro(EntityId source) {
  overrides_.RemoveAggro.dispatch([&] { remove(source, {}); }, source);
}

void Manager::RemoveAggroForTarget(EntityId source, EntityId target) {
  overrides_.RemoveAggroForTarget.dispatch([&] { remove(source, target); }, source, target);
}

void Manager::ClearAggroTargetingMe(EntityId target, std::string_view reason) {
  const ReasonId reasonId = findReason(reason);
  for (const EntityId holder : holdersOf(target)) {
    if (isNone(reason)) {
      remove(holder, target, ChaseEnd::Cleared);
    } else {
      removeBucket(holder, target, reasonId);
    }
  }
}

void Manager::OnEntityRemoved(EntityId entity) {
  wake(entity);  // So that the next update finds what an override leaves behind.
  overrides_.OnEntityRemoved.dispatch([&] { removeEntity(entity); }, entity);
}

void Manager::NotifyChaseArrived(EntityId source, EntityId target) {
  overrides_.NotifyChaseArrived.dispatch([&] { arrive(source, target); }, source, target);
}

void Manager::NotifyChaseFinished(EntityId source) {
  if (overrides_.NotifyChaseFinished.isSet()) positions_.clear();
  overrides_.NotifyChaseFinished.dispatch([&] { stopChase(source, ChaseEnd::Finished); }, source);
}

void Manager::NotifyChaseAbortedByUser(EntityId source) {
  overrides_.NotifyChaseAbortedByUser.dispatch([&] { abort(source); }, source);
}

bool Manager::HasActiveAggro(EntityId source) {
  return overrides_.HasActiveAggro.dispatch([&] { return !entriesOf(source).empty(); }, source);
}

bool Manager::HasActiveChaseAggro(EntityId source) {
  if (overrides_.HasActiveChaseAggro.isSet()) positions_.clear();
  return overrides_.HasActiveChaseAggro.dispatch([&] { return survey(entriesOf(source)).anyChaseEntry; },
                                                 source);
}

void Manager::wake(EntityId entity) {
  if (const NodeIndex node = graph().find(entity); node != kNoIndex) state_.agenda.wake(graph(), node);
}

void Manager::setSettings(Settings settings) {
  state_.settings = std::move(settings);
  for (const NodeIndex node : graph().all()) {
    graph()[node].chasedReason = ReasonId::None;
    const Survey seen = survey(graph()[node].entries);
    updateArrivalDistance(graph()[node], seen.chased);
    if (!isSteady(graph()[node], seen)) state_.agenda.wake(graph(), node);
  }
}

}  // namespace aggroscope::aggro
