#include <algorithm>

#include "aggroscope/motion/steering.hpp"
#include "systems.hpp"

namespace aggroscope::sim {

const Place& nextPatrolPoint(EntityId entity, const Entities& entities) {
  const Patrol* patrol = entities.components<Patrol>().find(entity);
  AGGROSCOPE_ASSERT(patrol != nullptr && !patrol->points.empty(), "Only an entity with points can patrol");
  const PatrolProgress* progress = entities.components<PatrolProgress>().find(entity);
  return patrol->points[progress != nullptr ? progress->nextOf(*patrol) : 0];
}

std::optional<Vec2> patrolFor(std::int32_t steps, EntityId entity, Entities& entities,
                              const Navigation& navigation) {
  const EntityIndex index = indexOf(entity);
  // Otherwise leaving the site of its schedule would send it back there.
  entities.status[index].reachedSite = entities.character[index].site != kNoIndex;

  const Vec2 point = navigation.pointOf(nextPatrolPoint(entity, entities));
  PatrolProgress* progress = entities.components<PatrolProgress>().find(entity);
  if (progress == nullptr) return point;
  const bool isAtPost =
      entities.components<Patrol>().find(entity)->points.size() == 1 && navigation.isAt(entity, point);
  if (progress->pauseLeft == 0 && !isAtPost) return point;
  progress->pauseLeft = std::max(progress->pauseLeft - steps, 0);
  motion::turn(entities.bodies.steering[index], steps);
  return std::nullopt;
}

void advancePatrol(EntityId entity, Entities& entities) {
  const Patrol& patrol = *entities.components<Patrol>().find(entity);
  PatrolProgress& progress = entities.components<PatrolProgress>().edit(entity);
  progress = {static_cast<std::int32_t>((progress.nextOf(patrol) + 1) % patrol.points.size()),
              patrol.pauseSteps};
}

}  // namespace aggroscope::sim
