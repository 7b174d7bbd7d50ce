#include "sprint.hpp"

#include <algorithm>

#include "../describe/rules.hpp"

namespace aggroscope::sim {

Type describe(Tag<Sprint> /*tag*/) {
  return record<Sprint>("Sprint", {{&Sprint::walkSpeed, "speed", "In cm per real second.", kAmount},
                                   {&Sprint::sprintSpeed, "sprintSpeed", "In cm per real second.", kAmount},
                                   {&Sprint::ordered, "ordered", "A script has made it sprint."},
                                   {&Sprint::banned, "banned", "A script has forbidden it to sprint."}});
}

void orderSprint(Entities& entities, EntityId entity, bool ordered) {
  if (Sprint* sprint = entities.components<Sprint>().find(entity)) sprint->ordered = ordered;
}

void banSprint(Entities& entities, EntityId entity, bool banned) {
  if (Sprint* sprint = entities.components<Sprint>().find(entity)) sprint->banned = banned;
}

double topSpeedOf(EntityId entity, const Entities& entities) {
  const Sprint* sprint = entities.components<Sprint>().find(entity);
  if (sprint == nullptr) return entities.bodies.steering[indexOf(entity)].speed;
  return sprint->banned ? sprint->walkSpeed : std::max(sprint->walkSpeed, sprint->sprintSpeed);
}

void chooseSpeeds(Entities& entities, const Components<Sprint>& sprints) {
  for (const EntityId entity : sprints.owners()) {
    const Sprint& sprint = *sprints.find(entity);
    const bool isSprinting = !sprint.banned && (sprint.ordered || entities.statusOf(entity).chasing);
    entities.bodies.steering[indexOf(entity)].speed = isSprinting ? sprint.sprintSpeed : sprint.walkSpeed;
  }
}

}  // namespace aggroscope::sim
