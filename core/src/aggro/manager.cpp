// The public functions that change something, but for the adds. Each runs its override if it has one, and
// otherwise its own body.
#include "aggroscope/aggro/manager.hpp"

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/error.hpp"

namespace aggroscope::aggro {
namespace {

std::string tooManyRows() {
  return concat("The Aggro table has more than ", limits::kTableRows, " rows, which is the limit.");
}

}  // namespace

Manager::Manager(Host& host, Settings settings, std::vector<Reason> reasons)
    : host_(&host), reasons_(std::move(reasons)), positions_(host) {
  if (reasons_.size() > limits::kTableRows) throwError(tooManyRows());
  setSettings(std::move(settings));
}

std::unique_ptr<Manager> Manager::create(Host& host, Settings settings, std::vector<Reason> reasons,
                                         std::string& problem) {
  if (reasons.size() <= limits::kTableRows) {
    return std::make_unique<Manager>(host, std::move(settings), std::move(reasons));
  }
  problem = tooManyRows();
  return nullptr;
}

void Manager::DecreaseAggroByReason(EntityId source, std::string_view reason, std::int32_t value) {
  const ObservedCall observed(observer_, {"DecreaseAggroByReason", source, {}, value, reason},
                              overrides_.DecreaseAggroByReason.isSet());
  overrides_.DecreaseAggroByReason.dispatch([&] { decrease(source, {}, findReason(reason), value); },  //
                                            source, reason, value);
}

void Manager::DecreaseAggroByTargetReason(EntityId source, EntityId target, std::string_view reason,
                                          std::int32_t value) {
  const ObservedCall observed(observer_, {"DecreaseAggroByTargetReason", source, target, value, reason},
                              overrides_.DecreaseAggroByTargetReason.isSet());
  overrides_.DecreaseAggroByTargetReason.dispatch(
      [&] { decrease(source, target, findReason(reason), value); }, source, target, reason, value);
}

void Manager::RemoveAggro(EntityId source) {
  const ObservedCall observed(observer_, {"RemoveAggro", source}, overrides_.RemoveAggro.isSet());
  overrides_.RemoveAggro.dispatch([&] { remove(source, {}); }, source);
}

void Manager::RemoveAggroForTarget(EntityId source, EntityId target) {
  const ObservedCall observed(observer_, {"RemoveAggroForTarget", source, target},
                              overrides_.RemoveAggroForTarget.isSet());
  overrides_.RemoveAggroForTarget.dispatch([&] { remove(source, target); }, source, target);
}

void Manager::ClearAggroTargetingMe(EntityId target, std::string_view reason) {
  const ObservedCall observed(observer_, {"ClearAggroTargetingMe", target, {}, {}, reason});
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
  const ObservedCall observed(observer_, {"OnEntityRemoved", entity}, overrides_.OnEntityRemoved.isSet());
  wake(entity);  // If an override leaves entries behind, the next update then finds them.
  overrides_.OnEntityRemoved.dispatch([&] { removeEntity(entity); }, entity);
}

void Manager::NotifyChaseArrived(EntityId source, EntityId target) {
  const ObservedCall observed(observer_, {"NotifyChaseArrived", source, target},
                              overrides_.NotifyChaseArrived.isSet());
  overrides_.NotifyChaseArrived.dispatch([&] { arrive(source, target); }, source, target);
}

void Manager::NotifyChaseFinished(EntityId source) {
  const ObservedCall observed(observer_, {"NotifyChaseFinished", source},
                              overrides_.NotifyChaseFinished.isSet());
  if (overrides_.NotifyChaseFinished.isSet()) positions_.clear();
  overrides_.NotifyChaseFinished.dispatch([&] { stopChase(graph().find(source), ChaseEnd::Finished); },
                                          source);
}

void Manager::NotifyChaseAbortedByUser(EntityId source) {
  const ObservedCall observed(observer_, {"NotifyChaseAbortedByUser", source},
                              overrides_.NotifyChaseAbortedByUser.isSet());
  overrides_.NotifyChaseAbortedByUser.dispatch([&] { abort(source); }, source);
}

bool Manager::HasActiveAggro(EntityId source) {
  const ObservedCall observed(observer_, {"HasActiveAggro", source}, overrides_.HasActiveAggro.isSet());
  return overrides_.HasActiveAggro.dispatch([&] { return !entriesOf(source).empty(); }, source);
}

bool Manager::HasActiveChaseAggro(EntityId source) {
  const ObservedCall observed(observer_, {"HasActiveChaseAggro", source},
                              overrides_.HasActiveChaseAggro.isSet());
  if (overrides_.HasActiveChaseAggro.isSet()) positions_.clear();
  return overrides_.HasActiveChaseAggro.dispatch([&] { return hasChaseEntry(entriesOf(source)); }, source);
}

void Manager::wake(EntityId entity) {
  if (const NodeIndex node = graph().find(entity); node != kNoIndex) state_.agenda.wake(graph(), node);
}

ReasonId Manager::addReason(Reason row) {
  if (reasons_.size() == limits::kTableRows && reasons_.find(row.id) == nullptr) return ReasonId::None;
  return static_cast<ReasonId>(reasons_.put(std::move(row)));
}

Host& Manager::replaceHost(Host& host) {
  AGGROSCOPE_ASSERT(isBetweenCalls(), "A callback may not change the host, or start or stop a recorder");
  positions_ = PositionBatch(host);
  return *std::exchange(host_, &host);
}

void Manager::setState(const State& state) {
  AGGROSCOPE_ASSERT(isBetweenCalls(), "A callback or an override may not replace the state");
  state_ = state;
  decayTable_.clear();
  if (observer_ != nullptr) observer_->stateReplaced();
}

void Manager::setSettings(Settings settings) {
  AGGROSCOPE_ASSERT(problemWith(settings).empty(), "A setting is out of its range");
  state_.settings = std::move(settings);
  decayTable_.clear();
  if (observer_ != nullptr) observer_->settingsChanged();
  for (const NodeIndex node : graph().all()) {
    Node& source = graph()[node];
    source.chasedReason = ReasonId::None;
    updateArrivalDistance(source, source.chasedEntry());
    if (!isSteady(source, topOf(source.entries), source.chasedEntry())) state_.agenda.wake(graph(), node);
  }
}

void Manager::validate() const {
  graph().validate();
  state_.agenda.validate(graph());
  for (const Node& node : graph().nodes()) {
    AGGROSCOPE_ASSERT(node.awake || (targetOf(topOf(node.entries)) == node.lastTopTarget &&
                                     node.deferredEntry() == nullptr),
                      "A source with a new top target or a deferred arrival is not awake");
    AGGROSCOPE_ASSERT(node.walkingBack == (node.walkBackCaptured && node.entries.empty()),
                      "A source walks back exactly while it has a point and no aggro");
  }
}

}  // namespace aggroscope::aggro
