#include "systems.hpp"

#include "aggro_bridge.hpp"
#include "aggroscope/base/force_inline.hpp"
#include "aggroscope/motion/chase_system.hpp"
#include "aggroscope/motion/movement_system.hpp"
#include "effects.hpp"
#include "pseudo_bridge.hpp"
#include "routine.hpp"

namespace aggroscope::sim {
namespace {

/// For an enabled entity (P2).
bool hasTurn(const World& world, EntityIndex index, const Status& status) {
  return status.level != pseudo::Level::SLOD2 || status.temporarilyEnabled ||
         pseudo::hasStaggeredTurn(idAt(index), world.now(), world.pseudo().settings());
}

/// Fills the item in place: copying in a temporary stalls the processor on its half-written words.
template <class Item>
AGGROSCOPE_FORCE_INLINE Item& enlist(std::vector<Item>& list, EntityIndex index, std::int32_t steps) {
  Item& item = list.emplace_back();
  item.body = index;
  item.steps = steps;
  return item;
}

}  // namespace

void World::addSystems() {
  loop_.add(Phase::Clock, [this] { state_.clock += kTicksPerSecond; });
  loop_.addSystem<LevelSystem>(Phase::Levels, *this);
  loop_.addSystem<AggroSystem>(Phase::Aggro, *this);
  loop_.addSystem<PlanningSystem>(Phase::Main, *this);
  loop_.addSystem<motion::ChaseSystem>(Phase::Main, state_.entities.bodies, frame_);
  loop_.addSystem<motion::MovementSystem>(Phase::Main, state_.entities.bodies, frame_);
  loop_.addSystem<ArrivalSystem>(Phase::Main, *this);
  loop_.add(Phase::Tasks, [this] { pseudo_.Update(now(), kRealSecondsPerStep); });
  loop_.add(Phase::Scripts, [this] { tellScripts([](ScriptHost& host) { host.tick(); }); });
}

pseudo::Level LevelSystem::levelFor(EntityIndex index, EntityId focus) const {
  const Entities& entities = world_.entities();
  const Status& status = entities.status[index];
  if (status.levelPinned || status.parked) return status.level;
  const double distance = length(entities.bodies.position(index) - entities.bodies.position(indexOf(focus)));
  return pseudo::levelAt(distance, status.level, world_.pseudo().settings());
}

void LevelSystem::update() {
  const EntityId focus = world_.focus();
  if (focus == EntityId::Invalid) return;
  moved_.clear();
  for (const EntityIndex index : world_.state_.entities.unparked()) {
    if (levelFor(index, focus) != world_.entities().status[index].level) moved_.push_back(index);
  }
  // A change of level can reach Lua, so each is worked out again when its turn comes.
  for (const EntityIndex index : moved_) {
    if (world_.exists(idAt(index))) world_.changeLevel(idAt(index), levelFor(index, focus));
  }
}

void AggroSystem::update() {
  aggro::Manager& aggro = world_.aggro();
  aggro.Update(world_.now());

  const bool overridden = aggro.overrides().HasActiveChaseAggro.isSet();
  // Once the override is off, one last round clears its answers out of the flags.
  if (!std::exchange(world_.state_.autonomyWasOverridden, overridden) && !overridden) return;
  std::vector<EntityId> asked;
  if (overridden) {
    for (const EntityIndex index : world_.state_.entities.unparked()) {
      const Status& status = world_.entities().status[index];
      if (status.enabled() && hasTurn(world_, index, status)) asked.push_back(idAt(index));
    }
  } else {
    asked = world_.entities().living();
  }
  for (const EntityId entity : asked) aggro.refreshAutonomy(entity);
}

void PlanningSystem::update() {
  world_.frame_.clear();
  world_.frame_.repathThreshold = world_.aggro().GetSetting().targetMoveThresholdCm;
  world_.ticked_.clear();
  const std::span all(entities_.status);
  const Ticks now = world_.now();
  const std::int32_t step = world_.currentStep();
  const bool listTicks = world_.scripts_ != nullptr;
  for (const EntityIndex index : entities_.unparked()) {
    Status& status = all[index];
    const bool enabled = status.enabled();
    const std::int32_t steps = enabled ? status.outstandingSteps + 1 : 0;
    const bool ticks = enabled && hasTurn(world_, index, status);
    status.outstandingSteps = ticks ? 0 : steps;
    if (!ticks) continue;

    if (listTicks) world_.ticked_.push_back({idAt(index), steps});
    if (status.nextDue <= now) catchUp(index);
    if (status.isStunnedAt(step)) continue;
    if (status.chasing) {
      enlist(world_.frame_.pursuers, index, steps);  // The first of the actions, and a riot's only one.
    } else {
      plan(index, steps);
    }
  }
}

void PlanningSystem::catchUp(EntityIndex index) {
  Routine(world_, index).catchUp();
  if (!entities_.status[index].tickEnabled) world_.pseudoBridge_->refreshTickDisabledTask(idAt(index));
}

Action World::actionOf(EntityIndex index) const {
  const Entities& all = entities();
  const Status& status = all.status[index];
  if (status.chasing) return Action::Chase;
  if (status.order != Order::None) return status.order == Order::WalkOut ? Action::WalkOut : Action::WalkTo;
  if (status.walkingBack && !status.possessed) return Action::WalkBack;
  if (all.bodies.has(all.bodies.follow[index].target)) return Action::Follow;
  if (!status.hasAutonomy()) return Action::None;
  const std::uint32_t site = all.life[index].site;
  if (site != kNoIndex && !status.reachedSite &&
      all.bodies.position(index) != catalog_.sites[site].position) {
    return Action::Schedule;
  }
  return all.places[index].wanderRadius > 0 ? Action::Wander : Action::None;
}

/// For one who is not chasing.
void PlanningSystem::plan(EntityIndex index, std::int32_t steps) {
  motion::Frame& frame = world_.frame_;
  const auto walkTo = [&](Vec2 point) { enlist(frame.walkers, index, steps).destination = point; };
  switch (world_.actionOf(index)) {
    case Action::Follow:
      enlist(frame.followers, index, steps);
      return;
    case Action::WalkOut:
    case Action::WalkTo:
      return walkTo(entities_.places[index].destination);
    case Action::WalkBack:
      return walkTo(entities_.places[index].walkBack);
    case Action::Schedule:
      return walkTo(world_.catalog().sites[entities_.life[index].site].position);
    case Action::Wander:
      return walkTo(wanderPointOf(index));
    case Action::Chase:
    case Action::None:
      return;
  }
}

Vec2 PlanningSystem::wanderPointOf(EntityIndex index) {
  Status& status = entities_.status[index];
  Places& places = entities_.places[index];
  if (status.hasWanderPoint) return places.wanderPoint;
  const std::uint32_t site = entities_.life[index].site;
  const Vec2 centre = site == kNoIndex ? places.spawn : world_.catalog().sites[site].position;
  status.hasWanderPoint = true;
  status.reachedSite = site != kNoIndex;  // So that strolling off it does not send it back.
  return places.wanderPoint = world_.randomPoint(idAt(index), centre, places.wanderRadius);
}

void ArrivalSystem::update() {
  world_.effects_->forgetPositions();
  for (const EntityIndex index : world_.frame_.arrivedWalkers) endWalk(idAt(index));
  for (const EntityIndex index : world_.frame_.arrivedPursuers) endChase(idAt(index));
}

void ArrivalSystem::endWalk(EntityId entity) {
  Status& status = world_.statusOf(entity);
  if (status.order != Order::None) {
    status.order = Order::None;
  } else if (world_.actionOf(indexOf(entity)) == Action::WalkBack) {
    world_.aggro().forgetWalkBack(entity);
  } else {
    status.hasWanderPoint = false;
  }
}

/// An earlier arrival's override may have destroyed or stunned the entity, or ended its chase.
void ArrivalSystem::endChase(EntityId entity) {
  if (!world_.exists(entity) || world_.isStunned(indexOf(entity))) return;
  const EntityId target = idAt(world_.entities().bodies.pursuit[indexOf(entity)].chase.target);
  if (!world_.exists(target) || !world_.aggroBridge_->endChase(entity, aggro::ChaseEnd::Arrived)) return;
  world_.aggro().NotifyChaseArrived(entity, target);
  world_.aggro().NotifyChaseFinished(entity);
}

}  // namespace aggroscope::sim
