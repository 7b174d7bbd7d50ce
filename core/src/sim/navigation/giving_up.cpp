// What happens to those who have no path (N9).
#include "../world/actions.hpp"
#include "../world/aggro_bridge.hpp"
#include "systems.hpp"

namespace aggroscope::sim {
namespace {

void dropWalk(EntityId entity, Action action, StatusComponent& status, aggro::Manager& aggro) {
  if (status.order != Order::None) {
    status.order = Order::None;
  } else if (action == Action::WalkBack) {
    aggro.forgetWalkBack(entity);
  } else if (action == Action::Schedule) {
    status.reachedSite = true;
  } else {
    status.hasWanderPoint = false;
  }
}

}  // namespace

void giveUp(Entities& entities, const DataTables& tables, Components<GivenUp>& givenUp,
            Navigation& navigation, aggro::Manager& aggro, AggroBridge& aggroBridge) {
  for (const EntityId entity : navigation.givingUp) {
    // An override may have destroyed it since, or given it something else to do, which forgets its route.
    if (!entities.exists(entity) || entities.components<Route>().find(entity) == nullptr) continue;
    const Action action = actionOf(entities, tables, indexOf(entity));
    if (action != Action::Chase) {
      navigation.forgetRoute(entity);
      dropWalk(entity, action, entities.statusOf(entity), aggro);
      continue;
    }
    const EntityId target = idAt(entities.bodies.pursuit[indexOf(entity)].chase.target);
    if (aggro.findEntry(entity, target) != nullptr) givenUp.edit(entity).targets.push_back(target);
    aggroBridge.endChase(entity, aggro::ChaseEnd::NoPath);
    aggro.NotifyChaseFinished(entity);
    if (navigation.plan()->dropUnreachable) aggro.RemoveAggroForTarget(entity, target);
  }
}

void retryGivenUp(Components<GivenUp>& givenUp, const Entities& entities, Navigation& navigation,
                  aggro::Manager& aggro) {
  for (const EntityId source : givenUp.owners()) {
    for (const EntityId target : std::vector(givenUp.edit(source).targets)) {
      if (entities.exists(target) && !navigation.canReach(source, target)) continue;
      navigation.forgetGivingUp(source, target);
      aggro.wake(source);
    }
  }
}

}  // namespace aggroscope::sim
