// What happens to those who have no path (N9).
#include <algorithm>
#include <utility>

#include "../guards/systems.hpp"
#include "../world/actions.hpp"
#include "../world/aggro_bridge.hpp"
#include "aggroscope/sim/detail/objects.hpp"
#include "systems.hpp"

namespace aggroscope::sim {

std::optional<Goal> Navigation::goalOf(EntityId entity) const {
  const Entities& entities = state_.entities;
  const EntityIndex index = indexOf(entity);
  const DestinationsComponent& points = entities.destinations[index];
  switch (const Action action = actionOf(entities, *this, index)) {
    case Action::Chase: {
      const Objects& objects = state_.resources.get<Objects>();
      if (const std::uint32_t object = objects.fetchedBy(entity); object != kNoIndex)
        return Goal{action, objects.all[object].position};
      if (const Awareness* aware = entities.components<Awareness>().find(entity);
          aware != nullptr && aware->targetHidden)
        return Goal{action, entities.bodies.pursuit[index].aim};
      return Goal{action, entities.bodies.position(entities.bodies.pursuit[index].chase.target)};
    }
    case Action::WalkOut:
    case Action::WalkTo:
      return Goal{action, points.destination};
    case Action::WalkBack:
      return Goal{action, points.walkBack};
    case Action::Schedule:
      return Goal{action, siteOf(index)};
    case Action::Patrol:
      return Goal{action, pointOf(nextPatrolPoint(entity, entities))};
    case Action::Wander:
      if (entities.status[index].hasWanderPoint) return Goal{action, points.wanderPoint};
      break;
    case Action::Flee:  // It picks another place as soon as it is cut off from one.
    case Action::Follow:
    case Action::None:
      break;
  }
  return std::nullopt;
}

std::vector<Goal> Navigation::blockedGoalsOf(EntityId entity, EntityId topTarget) const {
  std::vector<Goal> goals;
  if (!plan_) return goals;
  if (const std::optional<Goal> goal = goalOf(entity)) goals.push_back(*goal);
  if (state_.entities.exists(topTarget) && hasGivenUp(entity, topTarget))
    goals.push_back({Action::Chase, positionOf(topTarget), true});
  if (hasGivenUp(entity, Action::WalkBack))
    goals.push_back({Action::WalkBack, state_.entities.destinations[indexOf(entity)].walkBack, true});
  if (hasGivenUp(entity, Action::Schedule))
    goals.push_back({Action::Schedule, siteOf(indexOf(entity)), true});
  std::erase_if(goals, [&](const Goal& goal) { return hasPath(entity, goal.point); });
  return goals;
}

const GivenUp* Navigation::givenUpBy(EntityId entity) const {
  return plan_ ? std::as_const(state_.entities).components<GivenUp>().find(entity) : nullptr;
}

void Navigation::dropIfEmpty(EntityId entity) {
  const GivenUp& given = *givenUpBy(entity);
  if (given.targets.empty() && !given.site && !given.walkBack && given.stepsWithoutPath == 0)
    state_.entities.components<GivenUp>().remove(entity);
}

void Navigation::startChase(EntityId source, EntityId target) {
  forgetRoute(source);
  state_.entities.components<Setback>().remove(source);
  if (givenUpBy(source) != nullptr && canReach(source, target)) takeInheritedSteps(source);
}

void Navigation::endChase(EntityId source, bool isInterrupted) {
  if (!plan_) return;
  const Route* route = state_.entities.components<Route>().find(source);
  const std::int32_t steps = takeInheritedSteps(source) + (route != nullptr ? route->stepsWithoutPath : 0);
  forgetRoute(source);
  if (isInterrupted && steps > 0) state_.entities.components<GivenUp>().edit(source).stepsWithoutPath = steps;
}

std::int32_t Navigation::takeInheritedSteps(EntityId source) {
  if (givenUpBy(source) == nullptr) return 0;
  const std::int32_t steps =
      std::exchange(state_.entities.components<GivenUp>().edit(source).stepsWithoutPath, 0);
  dropIfEmpty(source);
  return steps;
}

bool Navigation::hasGivenUp(EntityId source, EntityId target) const {
  const GivenUp* given = givenUpBy(source);
  return given != nullptr &&
         std::find(given->targets.begin(), given->targets.end(), target) != given->targets.end();
}

void Navigation::forgetGivingUp(EntityId source, EntityId target) {
  if (givenUpBy(source) == nullptr) return;
  std::erase(state_.entities.components<GivenUp>().edit(source).targets, target);
  takeInheritedSteps(source);
}

bool Navigation::hasGivenUp(EntityId entity, Action walk) const {
  AGGROSCOPE_ASSERT(walk == Action::Schedule || walk == Action::WalkBack, "No other walk waits for a way");
  const GivenUp* given = givenUpBy(entity);
  return given != nullptr && (walk == Action::Schedule ? given->site : given->walkBack);
}

void Navigation::giveUp(EntityId entity, Action walk) {
  GivenUp& given = state_.entities.components<GivenUp>().edit(entity);
  StatusComponent& status = state_.entities.statusOf(entity);
  if (walk == Action::Schedule) {
    given.site = status.reachedSite = true;
  } else {
    given.walkBack = true;
    status.walkingBack = false;
  }
}

void Navigation::forgetGivingUp(EntityId entity, Action walk) {
  if (!hasGivenUp(entity, walk)) return;
  GivenUp& given = state_.entities.components<GivenUp>().edit(entity);
  (walk == Action::Schedule ? given.site : given.walkBack) = false;
  dropIfEmpty(entity);
}

void Navigation::noteSetback(EntityId entity, Action action, Vec2 goal) {
  const bool isWalk = action != Action::Flee && action != Action::Follow;
  state_.entities.components<Setback>().edit(entity) = {
      action, state_.step, goal, isWalk ? doorsInTheWay(entity, goal) : std::vector<std::size_t>()};
}

namespace {

void dropWalk(EntityId entity, Action action, Entities& entities, Navigation& navigation) {
  StatusComponent& status = entities.statusOf(entity);
  navigation.forgetRoute(entity);
  if (status.order != Order::None) {
    status.order = Order::None;
    navigation.noteSetback(entity, action, entities.destinations[indexOf(entity)].destination);
  } else if (action == Action::WalkBack || action == Action::Schedule) {
    navigation.giveUp(entity, action);
  } else if (action == Action::Patrol) {
    advancePatrol(entity, entities);
    entities.components<PatrolProgress>().edit(entity).pauseLeft = 0;
  } else {
    status.hasWanderPoint = false;
  }
}

/// Returns whether it takes up a walk again.
bool retryWalks(EntityId entity, Entities& entities, Navigation& navigation) {
  const EntityIndex index = indexOf(entity);
  StatusComponent& status = entities.status[index];
  const bool walksBack = navigation.hasGivenUp(entity, Action::WalkBack) &&
                         navigation.hasPath(entity, entities.destinations[index].walkBack);
  if (walksBack) {
    navigation.forgetGivingUp(entity, Action::WalkBack);
    status.walkingBack = true;
  }
  if (!navigation.hasGivenUp(entity, Action::Schedule) ||
      !navigation.hasPath(entity, navigation.siteOf(index)))
    return walksBack;
  navigation.forgetGivingUp(entity, Action::Schedule);
  status.reachedSite = status.hasWanderPoint = false;
  if (status.parked) navigation.putOnSite(entity);
  return true;
}

}  // namespace

void giveUp(Entities& entities, Components<GivenUp>& givenUp, Navigation& navigation, aggro::Manager& aggro,
            AggroBridge& aggroBridge) {
  for (const EntityId entity : navigation.givingUp) {
    // An override may have destroyed it since, or given it something else to do, which forgets its route.
    if (!entities.exists(entity) || entities.components<Route>().find(entity) == nullptr) continue;
    if (const Action action = actionOf(entities, navigation, indexOf(entity)); action != Action::Chase) {
      dropWalk(entity, action, entities, navigation);
      continue;
    }
    const EntityId target = idAt(entities.bodies.pursuit[indexOf(entity)].chase.target);
    if (aggro.findEntry(entity, target) != nullptr) givenUp.edit(entity).targets.push_back(target);
    aggroBridge.endAction(entity, aggro::ChaseEnd::NoPath);
    if (navigation.plan()->dropUnreachable) aggro.RemoveAggroForTarget(entity, target);
  }
}

void retryGivenUp(Components<GivenUp>& givenUp, Entities& entities, Navigation& navigation,
                  aggro::Manager& aggro) {
  for (const EntityId entity : givenUp.owners()) {
    const bool stands = actionOf(entities, navigation, indexOf(entity)) == Action::None;
    const std::vector<EntityId> targets = givenUp.edit(entity).targets;
    bool resumes = std::exchange(givenUp.edit(entity).shouldRetryWalks, false) &&
                   retryWalks(entity, entities, navigation);
    for (const EntityId target : targets) {
      if (entities.exists(target) && !navigation.canReach(entity, target)) continue;
      navigation.forgetGivingUp(entity, target);
      aggro.wake(entity);
      resumes = true;
    }
    // A distant entity does not get to spend the steps for which it stood waiting.
    if (resumes && stands) entities.statusOf(entity).outstandingSteps = 0;
  }
}

}  // namespace aggroscope::sim
