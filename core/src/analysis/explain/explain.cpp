#include <algorithm>

#include "parts.hpp"

namespace aggroscope::analysis {

Explanation explain(scenario::Simulation& run, EntityId entity, const ExplainOptions& options) {
  const sim::World& world = run.world();
  if (!world.entities().wasMade(entity)) throw Error("Expected an entity to explain, but found none.");
  Explanation explanation;
  explanation.entity = world.roster().label(entity);
  explanation.step = world.currentStep();
  if (!world.exists(entity)) {
    explanation.state = "Gone";
    explainEnding(world, entity, explanation);
    return explanation;
  }
  explainPresent(world, entity, explanation);
  explainWays(world, entity, explanation);
  explainEffects(world, entity, explanation);
  explainSight(world, entity, explanation);
  explainPast(world, entity, explanation);
  explainFuture(run, entity, options, explanation);
  return explanation;
}

sim::EventId firstEventOfThisWorld(const sim::WorldState& state) {
  return std::max(state.log.firstId(), state.firstEventSinceLoad);
}

const aggro::Entry* leadingEntry(const sim::World& world, EntityId entity) {
  const std::span<const aggro::Entry> entries = world.aggro().entriesOf(entity);
  for (const aggro::Entry& entry : entries) {
    if (entry.chaseRunning) return &entry;
  }
  return aggro::topOf(entries);
}

}  // namespace aggroscope::analysis
