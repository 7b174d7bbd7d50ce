#include "aggro_bridge.hpp"

#include "aggroscope/motion/chase_system.hpp"
#include "effects.hpp"

namespace aggroscope::sim {
namespace {

template <class Enum, std::size_t Count>
constexpr Why whyOf(Enum value, const std::array<Why, Count>& inOrder) {
  return inOrder[static_cast<std::size_t>(value)];
}

constexpr std::array kRefusals{Why::Value, Why::Reason, Why::Entity, Why::TooManyTargets};
constexpr std::array kReductions{Why::Decay, Why::Leash, Why::Cap, Why::Call};
constexpr std::array kChaseEnds{Why::Arrived, Why::Paused,  Why::Switched, Why::Lost,
                                Why::Lost,    Why::Aborted, Why::Finished};

}  // namespace

std::optional<Vec3> AggroBridge::locate(EntityId entity) const {
  if (!entities_.exists(entity)) return std::nullopt;
  return toVec3(entities_.bodies.position(indexOf(entity)));
}

void AggroBridge::willLocate(EntityId entity) const {
  if (entities_.wasMade(entity)) prefetch(&entities_.bodies.translation[indexOf(entity)], sizeof(Vec2));
}

aggro::Condition AggroBridge::conditionOf(EntityId entity) const {
  const Status& status = entities_.status[indexOf(entity)];
  return {.possessed = status.possessed,
          .stunned = world_.isStunned(indexOf(entity)),
          .disabled = !status.enabled()};
}

std::int32_t AggroBridge::repathSteps() const {
  return roundAmount(world_.aggro().GetSetting().pathRefreshIntervalGameMinutes * kStepsPerGameMinute);
}

aggro::ReasonId AggroBridge::topReasonOf(EntityId source, EntityId target) const {
  const aggro::Entry* entry = world_.aggro().findEntry(source, target);
  return entry == nullptr ? aggro::ReasonId::None : entry->topReason();
}

void AggroBridge::startChase(EntityId source, EntityId target, double arrivalDistance) {
  world_.statusOf(source).chasing = true;
  world_.statusOf(source).order = Order::None;
  motion::startPursuit(entities_.bodies, indexOf(source), indexOf(target), repathSteps(), arrivalDistance);
  world_.emit({EventType::ChaseStarted, source, target, topReasonOf(source, target)});
}

void AggroBridge::setArrivalDistance(EntityId source, double arrivalDistance) {
  if (entities_.exists(source)) entities_.bodies.pursuit[indexOf(source)].arrivalDistance = arrivalDistance;
}

bool AggroBridge::endChase(EntityId source, aggro::ChaseEnd why) {
  if (!entities_.wasMade(source) || !std::exchange(world_.statusOf(source).chasing, false)) return false;
  const motion::PursuitComponent& pursuit = entities_.bodies.pursuit[indexOf(source)];
  if (why == aggro::ChaseEnd::Cleared) {
    world_.statusOf(source).order = Order::WalkOut;
    entities_.places[indexOf(source)].destination = pursuit.aim;
  }
  const EntityId target = idAt(pursuit.chase.target);
  world_.emit({EventType::ChaseEnded, source, target, topReasonOf(source, target), whyOf(why, kChaseEnds)});
  return true;
}

void AggroBridge::fireArrival(EntityId source, EntityId target, aggro::ReasonId reason) {
  const EventId event = world_.emit({EventType::ArrivalFired, source, target, reason});
  world_.effects_->queueFiring(event, source, target, reason);
}

void AggroBridge::setAutonomyBlocked(EntityId source, bool blocked) {
  world_.statusOf(source).autonomyBlocked = blocked;
  world_.emit({blocked ? EventType::AutonomyBlocked : EventType::AutonomyRestored, source});
}

void AggroBridge::setWalkBack(EntityId source, std::optional<Vec3> point) {
  if (!entities_.exists(source)) return;
  world_.statusOf(source).walkingBack = point.has_value();
  if (point) entities_.places[indexOf(source)].walkBack = toVec2(*point);
}

void AggroBridge::applyEmotion(EntityId source, aggro::ReasonId reason) {
  const std::uint32_t emotion = entities_.intern(world_.aggro().reason(reason).onTriggeredEmotionId);
  if (std::exchange(entities_.life[indexOf(source)].emotion, emotion) == emotion) return;
  world_.emit({.type = EventType::EmotionApplied, .source = source, .reason = reason});
}

void AggroBridge::onAdded(EntityId source, EntityId target, aggro::ReasonId reason, int value) {
  world_.emit(
      {.type = EventType::AggroAdded, .source = source, .target = target, .reason = reason, .value = value});
}

void AggroBridge::onRefused(EntityId source, EntityId target, std::string_view reason, aggro::Refusal why) {
  world_.emit(
      {EventType::AggroRefused, source, target, world_.aggro().findReason(reason), whyOf(why, kRefusals)},
      reason);
}

void AggroBridge::onReduced(EntityId source, EntityId target, aggro::ReasonId reason, int value,
                            aggro::Reduction why) {
  world_.emit({EventType::AggroReduced, source, target, reason, whyOf(why, kReductions), 0, value});
}

void AggroBridge::onEntryRemoved(EntityId source, EntityId target, int totalLeft) {
  world_.emit({.type = EventType::EntryRemoved, .source = source, .target = target, .value = totalLeft});
}

void AggroBridge::onTopTargetChanged(EntityId source, EntityId target) {
  world_.emit({EventType::TopTargetChanged, source, target, topReasonOf(source, target)});
}

void AggroBridge::onArrivalDeferred(EntityId source, EntityId target, aggro::ReasonId reason) {
  world_.emit({EventType::ArrivalDeferred, source, target, reason});
}

void AggroBridge::onDangling(EntityId entity) {
  world_.warn(
      {"dangling-entry", concat(world_.roster().label(entity),
                                " is gone, but aggro from it or on it was left behind, and is removed now. "
                                "Override_OnEntityRemoved should call OnEntityRemoved.")});
}

}  // namespace aggroscope::sim
