// The world calls that change one entity.
#include <algorithm>

#include "aggro_bridge.hpp"
#include "aggroscope/base/limits.hpp"
#include "effects.hpp"
#include "pseudo_bridge.hpp"
#include "routine.hpp"

namespace aggroscope::sim {

void World::Teleport(EntityId entity, Vec2 point) {
  if (!exists(entity)) return;
  state_.entities.bodies.translation[indexOf(entity)].position = point;
  effects_->forgetPositions();
  aggro_.forgetWalkBack(entity);
}

void World::WalkTo(EntityId entity, Vec2 point) {
  if (!exists(entity)) return;
  asOneCall([&] {
    statusOf(entity).order = Order::WalkTo;
    state_.entities.places[indexOf(entity)].destination = point;
    aggro_.forgetWalkBack(entity);
    if (!aggroBridge_->endChase(entity, aggro::ChaseEnd::Aborted)) return;
    aggro_.NotifyChaseAbortedByUser(entity);
    aggro_.NotifyChaseFinished(entity);
  });
}

void World::SetChase(EntityId entity, EntityId target, double cooldownSeconds) {
  if (!exists(entity)) return;
  state_.entities.bodies.follow[indexOf(entity)] = {
      .target = exists(target) ? indexOf(target) : kNoIndex,
      .cooldown = roundAmount(cooldownSeconds * kStepsPerRealSecond)};
}

void World::SetPossessed(EntityId entity, bool possessed) {
  if (!exists(entity)) return;
  statusOf(entity).possessed = possessed;
  aggro_.wake(entity);
}

void World::SetAutonomy(EntityId entity, bool autonomy) {
  if (exists(entity)) statusOf(entity).autonomy = autonomy;
}

void World::PlayHitReaction(EntityId entity, std::int32_t steps) {
  if (!exists(entity) || steps <= 0) return;
  std::int32_t& through = statusOf(entity).stunnedThrough;
  through = std::max(through, state_.step + std::min(steps, limits::kSteps));
  aggro_.wake(entity);
}

void World::SetSimulationLevel(EntityId entity, pseudo::Level level) {
  if (!exists(entity)) return;
  statusOf(entity).levelPinned = level != pseudo::Level::Invalid;
  if (level != pseudo::Level::Invalid) asOneCall([&] { changeLevel(entity, level); });
}

void World::changeLevel(EntityId entity, pseudo::Level level) {
  const pseudo::Level previous = std::exchange(statusOf(entity).level, level);
  if (previous == level) return;
  emit({.type = EventType::LevelChanged, .source = entity, .value = static_cast<int>(level)});
  if (pseudo_.IsDisableTickForSLOD2Active())
    pseudo_.OnEntitySimulationLevelChanged_ForTickDisable(entity, previous, level);
}

void World::SetEntityState(EntityId entity, pseudo::EntityState state) {
  if (!exists(entity) || statusOf(entity).state() == state) return;
  asOneCall([&] {
    const bool parked = state == pseudo::EntityState::TimelineSimulateOnly;
    statusOf(entity).parked = parked;
    statusOf(entity).outstandingSteps = 0;
    state_.entities.noteParking(indexOf(entity));
    effects_->forgetPositions();
    aggro_.wake(entity);
    emit({.type = EventType::StateChanged, .source = entity, .value = static_cast<int>(state)});
    if (!parked) {
      // It ends up where its task would have put it, however far behind the task was.
      const bool missedBoundary = entities().life[indexOf(entity)].nextBoundary <= now();
      Routine routine(*this, indexOf(entity));
      routine.catchUp();
      if (missedBoundary) routine.putOnSite();
      pseudo_.StaticUnregisterTimelineSimulateOnlyTask(entity);
    }
    if (exists(entity)) pseudoBridge_->registerTasks(entity);
  });
}

void World::SetTickEnabled(EntityId entity, bool enabled) {
  if (exists(entity)) asOneCall([&] { pseudoBridge_->setTickEnabled(entity, enabled); });
}

}  // namespace aggroscope::sim
