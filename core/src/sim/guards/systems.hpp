#pragma once

#include <cstdint>
#include <optional>

#include "aggroscope/sim/context.hpp"
#include "aggroscope/sim/guards.hpp"

namespace aggroscope::sim {

// Patrols (N12). They are an action, so the systems of all actions call these.

/// Where the entity walks in a tick of that many steps. Nothing while it waits.
std::optional<Vec2> patrolFor(std::int32_t steps, EntityId entity, Entities& entities,
                              const Navigation& navigation);

/// The point that the entity is heading for.
const Place& nextPatrolPoint(EntityId entity, const Entities& entities);

/// The entity has got to its point, or has given up on it.
void advancePatrol(EntityId entity, Entities& entities);

// Sight (N15, N16).

/// The system that sends each chaser whose target is hidden to where it last saw them, and turns it round
/// there. It runs before anyone moves.
void followTrails(const Components<Sight>& sights, Entities& entities, Navigation& navigation,
                  motion::Frame& frame);

/// The system in which each watcher that ticks looks, once everyone has moved. It also ends the searches that
/// have been in vain.
void lookAround(const Components<Sight>& sights, WorldState& state, const Navigation& navigation,
                const pseudo::Manager& pseudo, aggro::Manager& aggro, AggroBridge& aggroBridge,
                EventRecorder& events);

// A watcher has a trail for as long as it holds aggro on someone whom it looks out for.
void beginTrail(EntityId source, EntityId target, Entities& entities);
void forgetTrail(EntityId source, EntityId target, Entities& entities);

/// Whether its search is over, without its target in sight. Its chase then ends in the same step.
bool hasSearchedInVain(EntityId watcher, const Entities& entities);

/// A chase has started or ended. A new one must not aim at a target that the chaser cannot see.
void restartSearch(EntityId source, Entities& entities, const Navigation& navigation);

}  // namespace aggroscope::sim
