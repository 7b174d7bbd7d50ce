// The world calls that change one entity.
#include "orders.hpp"

#include <algorithm>

#include "aggro_bridge.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/sim/world.hpp"
#include "pseudo_bridge.hpp"
#include "routines.hpp"

namespace aggroscope::sim {

void World::Teleport(EntityId entity, Vec2 point) {
  if (!exists(entity)) return;
  asOneCall([&] {
    context_->navigation.teleport(entity, point);
    aggro().forgetWalkBack(entity);
  });
}

void giveOrder(Context& context, EntityId entity, Order order, Vec2 destination) {
  context.state.entities.statusOf(entity).order = order;
  context.state.entities.destinations[indexOf(entity)].destination = destination;
  context.navigation.forgetRoute(entity);
  context.state.entities.components<Setback>().remove(entity);
  context.aggro.forgetWalkBack(entity);
  context.aggroBridge->endAction(entity, aggro::ChaseEnd::Aborted);
}

void World::WalkTo(EntityId entity, const Place& place) {
  const Vec2 point = pointOf(place, tables_.sites);
  if (exists(entity)) asOneCall([&] { giveOrder(*context_, entity, Order::WalkTo, point); });
}

void World::SetChase(EntityId entity, EntityId target, double cooldownSeconds) {
  if (!exists(entity)) return;
  state_.entities.bodies.follow[indexOf(entity)] = {
      .target = exists(target) ? indexOf(target) : kNoIndex,
      .cooldown = roundAmount(cooldownSeconds * kStepsPerRealSecond)};
}

void World::SetPossessed(EntityId entity, bool possessed) {
  if (!exists(entity)) return;
  StatusComponent& status = state_.entities.statusOf(entity);
  const bool changes = status.possessed != possessed;
  status.possessed = possessed;
  aggro().wake(entity);
  if (!changes || scripts() == nullptr) return;
  asOneCall([&] {
    context_->effects.pushHandler(kNoEvent, [this, entity, possessed] {
      if (context_->effects.spendHandlerRun())
        context_->scripts.tell([&](ScriptHost& host) { host.onPossessed(entity, possessed); });
    });
  });
}

void World::SendLuaMessage(EntityId entity, std::string_view kind, std::string_view content) {
  if (entity != EntityId::Invalid && !exists(entity)) return;
  asOneCall([&] { context_->scripts.sendMessage(entity, kind, content, MessageRoute::Simulation); });
}

void World::RebindScripts(EntityId entity) {
  if (exists(entity)) context_->scripts.tell([&](ScriptHost& host) { host.rebind(entity); });
}

void World::SetAutonomy(EntityId entity, bool autonomy) {
  if (exists(entity)) state_.entities.statusOf(entity).autonomy = autonomy;
}

void World::PlayHitReaction(EntityId entity, std::int32_t steps) {
  if (!exists(entity) || steps <= 0) return;
  std::int32_t& through = state_.entities.statusOf(entity).stunnedThrough;
  through = std::max(through, state_.step + std::min(steps, limits::kSteps));
  aggro().wake(entity);
}

void World::SetSimulationLevel(EntityId entity, pseudo::Level level) {
  if (!exists(entity)) return;
  state_.entities.statusOf(entity).levelPinned = level != pseudo::Level::Invalid;
  if (level != pseudo::Level::Invalid) asOneCall([&] { context_->pseudoBridge->setLevel(entity, level); });
}

void World::SetEntityState(EntityId entity, pseudo::EntityState state) {
  if (!exists(entity) || state_.entities.statusOf(entity).state() == state) return;
  asOneCall([&] {
    const bool parked = state == pseudo::EntityState::TimelineSimulateOnly;
    state_.entities.setParked(indexOf(entity), parked);
    aggro().wake(entity);
    events_.emit({.type = EventType::StateChanged, .source = entity, .value = static_cast<int>(state)});
    if (!parked) {
      // The entity is put where its task would have put it, however far behind that task was.
      const bool missedBoundary = entities().character[indexOf(entity)].nextBoundary <= now();
      context_->routines->catchUp(indexOf(entity));
      if (missedBoundary) context_->routines->putOnSite(indexOf(entity));
      pseudo().StaticUnregisterTimelineSimulateOnlyTask(entity);
    }
    if (exists(entity)) context_->pseudoBridge->registerTasks(entity);
  });
}

void World::SetTickEnabled(EntityId entity, bool enabled) {
  if (exists(entity)) asOneCall([&] { context_->pseudoBridge->setTickEnabled(entity, enabled); });
}

}  // namespace aggroscope::sim
