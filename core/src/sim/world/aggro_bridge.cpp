#include "aggro_bridge.hpp"

#include "../effects/carrying.hpp"
#include "../guards/systems.hpp"
#include "aggroscope/base/detail/enum_array.hpp"
#include "aggroscope/motion/chase_system.hpp"
#include "arrivals.hpp"

namespace aggroscope::sim {
namespace {

// How the log words each of the manager's reasons.
constexpr EnumArray<aggro::Refusal, Why> kRefusals{Why::Value, Why::Reason, Why::Entity, Why::TooManyTargets};
constexpr EnumArray<aggro::Reduction, Why> kReductions{Why::Decay, Why::Leash, Why::Cap, Why::Call};
constexpr EnumArray<aggro::ChaseEnd, Why> kChaseEnds{Why::Arrived, Why::Paused,  Why::Switched, Why::Lost,
                                                     Why::Lost,    Why::Aborted, Why::Finished, Why::NoPath};

}  // namespace

std::optional<Vec3> AggroBridge::locate(EntityId entity) const {
  if (!entities_.exists(entity)) return std::nullopt;
  return toVec3(entities_.bodies.position(indexOf(entity)));
}

void AggroBridge::willLocate(EntityId entity) const {
  if (entities_.wasMade(entity)) prefetch(&entities_.bodies.translation[indexOf(entity)], sizeof(Vec2));
}

bool AggroBridge::locateAll(std::span<const EntityId> entities,
                            std::span<std::optional<Vec3>> positions) const {
  // Filled in place: copying in a temporary stalls the processor on its half-written words.
  for (std::size_t i = 0; i < entities.size(); ++i) {
    if (entities_.exists(entities[i])) {
      positions[i].emplace(toVec3(entities_.bodies.position(indexOf(entities[i]))));
    } else {
      positions[i].reset();
    }
  }
  return true;
}

aggro::Condition AggroBridge::conditionOf(EntityId entity) const {
  const StatusComponent& status = entities_.status[indexOf(entity)];
  return {.possessed = status.possessed,
          .stunned = status.isStunnedAt(context_.state.step),
          .disabled = !status.enabled()};
}

std::int32_t AggroBridge::repathSteps() const {
  return roundAmount(context_.aggro.GetSetting().pathRefreshIntervalGameMinutes * kStepsPerGameMinute);
}

aggro::ReasonId AggroBridge::topReasonOf(EntityId source, EntityId target) const {
  const aggro::Entry* entry = context_.aggro.findEntry(source, target);
  return entry == nullptr ? aggro::ReasonId::None : entry->topReason();
}

void AggroBridge::startChase(EntityId source, EntityId target, double arrivalDistance) {
  entities_.statusOf(source).chasing = true;
  entities_.statusOf(source).order = Order::None;
  context_.navigation.startChase(source, target);
  motion::startPursuit(entities_.bodies, indexOf(source), indexOf(target), repathSteps(), arrivalDistance);
  restartSearch(source, entities_, context_.navigation);
  context_.events.emit({EventType::ChaseStarted, source, target, topReasonOf(source, target)});
}

std::optional<EntityId> AggroBridge::choosePickup(EntityId source, aggro::ReasonId reason) {
  const AutoPickupRow* row = context_.tables.autoPickups.find(context_.aggro.reason(reason).autoPickupId);
  if (row == nullptr) return std::nullopt;
  return Carrying(context_).choose(source, *row);
}

void AggroBridge::fetchFirst(EntityId source, EntityId object) { Carrying(context_).fetch(source, object); }

void AggroBridge::setArrivalDistance(EntityId source, double arrivalDistance) {
  if (entities_.exists(source)) entities_.bodies.pursuit[indexOf(source)].arrivalDistance = arrivalDistance;
}

bool AggroBridge::endChase(EntityId source, aggro::ChaseEnd why) {
  const std::optional<EntityId> target = stopChasing(source, why);
  ScriptRelay& scripts = context_.scripts;
  if (!target || !scripts.watchesChases()) return target.has_value();

  // After these the manager would notify itself for the action, which is what a hook replaces (G24).
  if (const Why told = kChaseEnds[why]; told == Why::Paused || told == Why::Lost) {
    scripts.endChaseAction(source, *target, told, [&] { context_.aggro.NotifyChaseFinished(source); });
    return false;
  }
  // The manager is in the middle of a change, and needs no notice, so the hook only hears of it afterwards.
  context_.effects.pushHandler(kNoEvent, [this, source, target, why] {
    if (context_.effects.spendHandlerRun())
      context_.scripts.endChaseAction(source, *target, kChaseEnds[why], [] {});
  });
  return true;
}

void AggroBridge::endAction(EntityId source, aggro::ChaseEnd why) {
  const std::optional<EntityId> target = stopChasing(source, why);
  if (!target) return;
  const auto notify = [&] {
    if (why == aggro::ChaseEnd::Arrived) context_.aggro.NotifyChaseArrived(source, *target);
    if (why == aggro::ChaseEnd::Aborted) context_.aggro.NotifyChaseAbortedByUser(source);
    context_.aggro.NotifyChaseFinished(source);
  };
  context_.scripts.endChaseAction(source, *target, kChaseEnds[why], std::cref(notify));
}

std::optional<EntityId> AggroBridge::stopChasing(EntityId source, aggro::ChaseEnd why) {
  if (!entities_.wasMade(source) || !std::exchange(entities_.statusOf(source).chasing, false))
    return std::nullopt;
  const Why logged = why == aggro::ChaseEnd::Finished && hasSearchedInVain(source, entities_)
                         ? Why::LostTrail
                         : kChaseEnds[why];
  const motion::PursuitComponent& pursuit = entities_.bodies.pursuit[indexOf(source)];
  context_.navigation.endChase(source, why == aggro::ChaseEnd::Switched || why == aggro::ChaseEnd::Paused);
  Carrying(context_).stopFetching(source);
  restartSearch(source, entities_, context_.navigation);
  if (why == aggro::ChaseEnd::Cleared) {
    entities_.statusOf(source).order = Order::WalkOut;
    entities_.destinations[indexOf(source)].destination = pursuit.aim;
  }
  const EntityId target = idAt(pursuit.chase.target);
  context_.events.emit({EventType::ChaseEnded, source, target, topReasonOf(source, target), logged});
  return target;
}

void AggroBridge::fireArrival(EntityId source, EntityId target, aggro::ReasonId reason) {
  const EventId event = context_.events.emit({EventType::ArrivalFired, source, target, reason});
  context_.effects.pushArrival(event, context_.aggro.reason(reason).id, [this, source, target, reason] {
    runArrival(context_, source, target, reason);
  });
}

void AggroBridge::setAutonomyBlocked(EntityId source, bool blocked) {
  entities_.statusOf(source).autonomyBlocked = blocked;
  context_.events.emit({blocked ? EventType::AutonomyBlocked : EventType::AutonomyRestored, source});
}

void AggroBridge::setWalkBack(EntityId source, std::optional<Vec3> point) {
  if (!entities_.exists(source)) return;
  context_.navigation.forgetGivingUp(source, Action::WalkBack);
  entities_.statusOf(source).walkingBack = point.has_value();
  if (point) entities_.destinations[indexOf(source)].walkBack = toVec2(*point);
}

void AggroBridge::applyEmotion(EntityId source, aggro::ReasonId reason) {
  const std::uint32_t emotion = entities_.intern(context_.aggro.reason(reason).onTriggeredEmotionId);
  if (std::exchange(entities_.character[indexOf(source)].emotion, emotion) == emotion) return;
  context_.events.emit({.type = EventType::EmotionApplied, .source = source, .reason = reason});
}

void AggroBridge::onAdded(EntityId source, EntityId target, aggro::ReasonId reason, int value) {
  beginTrail(source, target, entities_);
  context_.events.emit(
      {.type = EventType::AggroAdded, .source = source, .target = target, .reason = reason, .value = value});
}

void AggroBridge::onRefused(EntityId source, EntityId target, std::string_view reason, aggro::Refusal why) {
  context_.events.emit(
      {EventType::AggroRefused, source, target, context_.aggro.findReason(reason), kRefusals[why]}, reason);
}

void AggroBridge::onReduced(EntityId source, EntityId target, aggro::ReasonId reason, int value,
                            aggro::Reduction why) {
  context_.events.emit({EventType::AggroReduced, source, target, reason, kReductions[why], 0, value});
}

void AggroBridge::onEntryRemoved(EntityId source, EntityId target, int totalLeft) {
  context_.navigation.forgetGivingUp(source, target);
  forgetTrail(source, target, entities_);
  context_.events.emit(
      {.type = EventType::EntryRemoved, .source = source, .target = target, .value = totalLeft});
}

void AggroBridge::onTopTargetChanged(EntityId source, EntityId target) {
  context_.events.emit({EventType::TopTargetChanged, source, target, topReasonOf(source, target)});
}

void AggroBridge::onArrivalDeferred(EntityId source, EntityId target, aggro::ReasonId reason) {
  context_.events.emit({EventType::ArrivalDeferred, source, target, reason});
}

void AggroBridge::onDangling(EntityId entity) {
  context_.events.warn(
      {"dangling-entry", concat(entities_.roster().label(entity),
                                " is gone, but aggro from it or on it was left behind, and is removed now. "
                                "Override_OnEntityRemoved should call OnEntityRemoved.")});
}

}  // namespace aggroscope::sim
