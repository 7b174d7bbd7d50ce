#pragma once

#include "aggroscope/sim/entities.hpp"

// Sprinting (G15).
namespace aggroscope::sim {

/// The component of an entity that has a `sprintSpeed` of its own. For any other, sprinting changes nothing.
struct Sprint {
  double walkSpeed = 0;
  double sprintSpeed = 0;
  bool ordered = false;  ///< By `EnableSprint`.
  bool banned = false;
};

Type describe(Tag<Sprint>);

void orderSprint(Entities& entities, EntityId entity, bool ordered);
void banSprint(Entities& entities, EntityId entity, bool banned);

/// Its speed in a chase, or its usual one if that is more.
double topSpeedOf(EntityId entity, const Entities& entities);

/// The system that gives each sprinter its speed for this step. One sprints while it chases or is ordered to.
void chooseSpeeds(Entities& entities, const Components<Sprint>& sprints);

}  // namespace aggroscope::sim
