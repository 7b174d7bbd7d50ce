#include "actions.hpp"

#include "../guards/systems.hpp"
#include "aggro_bridge.hpp"
#include "aggroscope/base/detail/force_inline.hpp"
#include "aggroscope/motion/chase_system.hpp"
#include "aggroscope/motion/movement_system.hpp"
#include "pseudo_bridge.hpp"
#include "routines.hpp"

namespace aggroscope::sim {
namespace {

constexpr EnumArray<Order, Action> kOrderedActions{Action::None, Action::WalkOut, Action::WalkTo,
                                                   Action::Flee};

/// Appends an item and fills it in place: copying in a temporary stalls the processor on its half-written
/// words.
template <class Item>
AGGROSCOPE_FORCE_INLINE Item& enlist(std::vector<Item>& list, EntityIndex index, std::int32_t steps) {
  Item& item = list.emplace_back();
  item.body = index;
  item.steps = steps;
  return item;
}

/// Picks a new point if the entity has none.
Vec2 wanderPointOf(WorldState& state, const DataTables& tables, const Navigation& navigation,
                   EntityIndex index) {
  StatusComponent& status = state.entities.status[index];
  DestinationsComponent& destinations = state.entities.destinations[index];
  if (status.hasWanderPoint) return destinations.wanderPoint;
  const std::uint32_t site = state.entities.character[index].site;
  Vec2 centre = site == kNoIndex ? destinations.spawn : tables.sites[site].position;
  if (navigation.hasGivenUp(idAt(index), Action::Schedule)) centre = state.entities.bodies.position(index);
  status.hasWanderPoint = true;
  status.reachedSite = site != kNoIndex;  // Otherwise strolling off the site would send it back there.
  return destinations.wanderPoint = navigation.randomPointFor(idAt(index), centre, destinations.wanderRadius);
}

/// Lists the movement of an entity that is not in an aggro chase.
void planWalk(WorldState& state, const DataTables& tables, const Navigation& navigation, motion::Frame& frame,
              EntityIndex index, std::int32_t steps) {
  const Entities& entities = state.entities;
  const auto walkTo = [&](Vec2 point) { enlist(frame.walkers, index, steps).destination = point; };
  switch (actionOf(entities, navigation, index)) {
    case Action::Follow:
      enlist(frame.followers, index, steps);
      return;
    case Action::WalkOut:
    case Action::WalkTo:
    case Action::Flee:
      return walkTo(entities.destinations[index].destination);
    case Action::WalkBack:
      return walkTo(entities.destinations[index].walkBack);
    case Action::Schedule:
      return walkTo(tables.sites[entities.character[index].site].position);
    case Action::Wander:
      return walkTo(wanderPointOf(state, tables, navigation, index));
    case Action::Patrol:
      if (const std::optional<Vec2> point = patrolFor(steps, idAt(index), state.entities, navigation))
        walkTo(*point);
      return;
    case Action::Chase:
    case Action::None:
      return;
  }
}

void finishWalk(EntityIndex index, Entities& entities, Navigation& navigation, aggro::Manager& aggro) {
  const EntityId entity = idAt(index);
  StatusComponent& status = entities.status[index];
  if (status.order == Order::Flee) return;  // `steerFleeing` decides whether that is over.
  if (status.order != Order::None) {
    if (std::exchange(status.order, Order::None) == Order::WalkTo)
      navigation.logReached(entity, Action::WalkTo, entities.destinations[index].destination);
    return;
  }
  const Action action = actionOf(entities, navigation, index);
  if (action == Action::WalkBack) {
    navigation.logReached(entity, action, entities.destinations[index].walkBack);
    return aggro.forgetWalkBack(entity);
  }
  status.hasWanderPoint = false;
  if (action == Action::Chase) return;  // It has got to an object, or to the end of a trail.
  if (entities.character[index].site != kNoIndex && !status.reachedSite) {
    navigation.logReachedSite(entity);
  } else if (action == Action::Patrol) {
    navigation.logReached(entity, action, nextPatrolPoint(entity, entities));
    advancePatrol(entity, entities);
  }
}

}  // namespace

Action actionOf(const Entities& entities, const Navigation& navigation, EntityIndex index) {
  const StatusComponent& status = entities.status[index];
  if (status.chasing) return Action::Chase;
  if (status.order != Order::None) return kOrderedActions[status.order];
  if (status.walkingBack && !status.possessed) return Action::WalkBack;
  if (entities.bodies.has(entities.bodies.follow[index].target)) return Action::Follow;
  if (!status.hasAutonomy()) return Action::None;
  const std::uint32_t site = entities.character[index].site;
  if (site != kNoIndex && !status.reachedSite && !navigation.isAtSite(index)) return Action::Schedule;
  if (status.patrols) return Action::Patrol;
  return entities.destinations[index].wanderRadius > 0 ? Action::Wander : Action::None;
}

void planActions(WorldState& state, const DataTables& tables, const Navigation& navigation,
                 const pseudo::Manager& pseudo, Routines& routines, PseudoBridge& pseudoBridge,
                 ScriptRelay& scripts, motion::Frame& frame) {
  frame.clear();
  scripts.ticked.clear();
  const std::span statuses(state.entities.status);  // Nothing here runs a script, so nobody spawns.
  const Ticks now = state.clock;
  const std::int32_t step = state.step;
  const bool listTicks = scripts.host() != nullptr;
  for (const EntityIndex index : state.entities.unparked()) {
    StatusComponent& status = statuses[index];
    const bool enabled = status.enabled();
    const std::int32_t steps = enabled ? status.outstandingSteps + 1 : 0;
    const bool ticks = enabled && hasTurn(index, status, now, pseudo.settings());
    status.outstandingSteps = ticks ? 0 : steps;
    if (!ticks) continue;

    if (listTicks) scripts.ticked.push_back({idAt(index), steps});
    if (status.nextDue <= now) [[unlikely]] {
      routines.catchUp(index);
      if (!status.tickEnabled) pseudoBridge.refreshTickDisabledTask(idAt(index));
    }
    if (status.isStunnedAt(step)) continue;
    if (status.chasing) {
      enlist(frame.pursuers, index, steps);  // A shortcut past `actionOf`, since in a riot everyone chases.
    } else {
      planWalk(state, tables, navigation, frame, index, steps);
    }
  }
  if (!scripts.watchesChases()) return;
  for (const motion::Frame::Chaser& pursuer : frame.pursuers) {
    if (!scripts.isAiming(idAt(pursuer.body))) frame.notAiming.push_back(pursuer.body);
  }
}

void moveBodies(Entities& entities, const aggro::Manager& aggro, motion::Frame& frame) {
  frame.repathThreshold = aggro.GetSetting().targetMoveThresholdCm;
  motion::ChaseSystem(entities.bodies, frame).update();
  motion::MovementSystem(entities.bodies, frame).update();
  entities.noteStrides(frame.longestStride);
}

void finishActions(Entities& entities, Navigation& navigation, Clock clock, const motion::Frame& frame,
                   aggro::Manager& aggro, AggroBridge& aggroBridge) {
  for (const EntityIndex index : frame.arrivedWalkers) finishWalk(index, entities, navigation, aggro);
  for (const EntityIndex index : frame.arrivedPursuers) {
    // An override for an earlier arrival may have destroyed or stunned this chaser, or ended its chase.
    const EntityId source = idAt(index);
    if (!entities.exists(source) || entities.status[index].isStunnedAt(clock.step)) continue;
    const EntityId target = idAt(entities.bodies.pursuit[index].chase.target);
    if (entities.exists(target)) aggroBridge.endAction(source, aggro::ChaseEnd::Arrived);
  }
}

}  // namespace aggroscope::sim
