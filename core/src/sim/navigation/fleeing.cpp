#include "systems.hpp"

namespace aggroscope::sim {
namespace {

/// How often an entity on the run looks for a better place, since the threat may have moved: twice a real
/// second.
constexpr std::int32_t kRethinkSteps = 15;

/// Returns whether it has to flee further.
bool steerOne(EntityId entity, Fleeing& flight, Entities& entities, Navigation& navigation) {
  if (entities.statusOf(entity).order != Order::Flee || (flight.from && !entities.exists(*flight.from)))
    return false;
  if (flight.from) flight.threat = entities.bodies.position(indexOf(*flight.from));
  const Vec2 position = entities.bodies.position(indexOf(entity));
  const places::DoorSet& locked = navigation.lockedTo(entity);
  places::Planner& planner = navigation.planner();
  if (!planner.isNearerThan(position, flight.threat, flight.distance - places::kTouching, locked))
    return false;

  Vec2& destination = entities.destinations[indexOf(entity)].destination;
  if (--flight.stepsUntilRethink > 0 && position != destination &&
      planner.canReach(position, destination, locked))
    return true;
  flight.stepsUntilRethink = kRethinkSteps;
  const std::optional<Vec2> refuge = planner.refuge(position, flight.threat, flight.distance, locked);
  destination = refuge.value_or(position);
  if (!refuge) navigation.noteSetback(entity, Action::Flee, flight.threat);
  return refuge.has_value();
}

}  // namespace

void steerFleeing(EntityId entity, Entities& entities, Navigation& navigation) {
  Components<Fleeing>& fleeing = entities.components<Fleeing>();
  if (steerOne(entity, fleeing.edit(entity), entities, navigation)) return;
  fleeing.remove(entity);
  if (entities.statusOf(entity).order != Order::Flee) return;
  entities.statusOf(entity).order = Order::None;
  navigation.forgetRoute(entity);
}

void steerAllFleeing(const Components<Fleeing>& fleeing, Entities& entities, Navigation& navigation) {
  for (const EntityId entity : fleeing.owners()) steerFleeing(entity, entities, navigation);
}

}  // namespace aggroscope::sim
