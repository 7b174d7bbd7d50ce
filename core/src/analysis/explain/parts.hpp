#pragma once

#include "aggroscope/analysis/explain.hpp"

// Each of these fills in its part of an explanation, for an entity that exists.
namespace aggroscope::analysis {

/// `state`, `target`, `margin`, `headline` and `reasons`.
void explainPresent(const sim::World& world, EntityId entity, Explanation& explanation);

/// Puts first in `reasons` what keeps the entity from where it wants to go.
void explainWays(const sim::World& world, EntityId entity, Explanation& explanation);

/// `accounts` and `causes`.
void explainPast(const sim::World& world, EntityId entity, Explanation& explanation);

/// `lastChase` and its sentences, and `causes` if no aggro is left. While a chase runs, it tells only of an
/// earlier target who was destroyed. This one also takes an entity that is gone, and gives it its `headline`.
void explainEnding(const sim::World& world, EntityId entity, Explanation& explanation);

/// Adds to `reasons` what it carries or fetches, who heard its last howling, and whether it heard another's.
void explainEffects(const sim::World& world, EntityId entity, Explanation& explanation);

/// Adds to `reasons` whom it sees and why not, and who sees it.
void explainSight(const sim::World& world, EntityId entity, Explanation& explanation);

/// `predictions` and `outlook`.
void explainFuture(scenario::Simulation& run, EntityId entity, const ExplainOptions& options,
                   Explanation& explanation);

/// `Mina`, `Mina and Jun`, or `A, B, C, D, E, F and 9 more`.
std::string listOfNames(std::vector<std::string> names);

/// `(120, -45)`, to the nearest centimetre.
std::string pointText(Vec2 point);

/// The oldest event that tells of the world as it is: those before a `Load` tell of the one that it replaced.
sim::EventId firstEventOfThisWorld(const sim::WorldState& state);

/// The entry that an explanation is about: the chased one, else the top one. Null without aggro.
const aggro::Entry* leadingEntry(const sim::World& world, EntityId entity);

}  // namespace aggroscope::analysis
