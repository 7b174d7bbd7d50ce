// What is to come for an entity. The world itself is played on, so no rule is foretold by a copy of it.
#include <algorithm>

#include "../wording.hpp"
#include "aggroscope/base/limits.hpp"
#include "aggroscope/scenario/narration.hpp"
#include "parts.hpp"

namespace aggroscope::analysis {
namespace {

using sim::EventType;

/// The return of autonomy is told however many come before it.
constexpr std::size_t kMostPredictions = 4;

std::int32_t usualLookAhead(const sim::World& world) {
  constexpr std::int32_t kMostMinutes = 180;  // The default MaxAggro decays in 150.
  constexpr std::int32_t kEntityMinutes = 100'000;
  const auto entities = static_cast<std::int32_t>(world.entities().size());
  return std::clamp(kEntityMinutes / entities, 1, kMostMinutes) * kStepsPerGameMinute;
}

bool isWorthTelling(const sim::Event& event) {
  return event.type == EventType::ChaseStarted || event.type == EventType::ArrivalFired ||
         event.type == EventType::ArrivalDeferred || event.type == EventType::EntryRemoved ||
         event.type == EventType::AutonomyRestored || event.type == EventType::Destroyed ||
         (event.type == EventType::ChaseEnded && event.why != sim::Why::Arrived &&
          event.why != sim::Why::Lost);
}

bool isBlocked(const sim::World& world, EntityId entity) {
  return world.exists(entity) && world.entities().status[sim::indexOf(entity)].autonomyBlocked;
}

bool hasMoreToTell(const sim::World& world, EntityId entity, const std::vector<Prediction>& predictions) {
  const bool hasRoom = predictions.size() < kMostPredictions;
  if (!hasRoom && predictions.back().type == EventType::AutonomyRestored) return false;
  return isBlocked(world, entity) || (hasRoom && !world.aggro().entriesOf(entity).empty());
}

void takeDown(const sim::World& world, sim::EventId from, EntityId entity,
              std::vector<Prediction>& predictions) {
  const sim::EventLog& log = world.log();
  for (sim::EventId id = std::max(from, log.firstId()); id < log.endId(); ++id) {
    const sim::Event& event = log[id];
    if (event.source != entity || !isWorthTelling(event)) continue;
    if (predictions.size() >= kMostPredictions && event.type != EventType::AutonomyRestored) continue;
    predictions.push_back({event.step, event.type, std::string(world.roster().nameOf(event.target)),
                           scenario::narrate(world, world.state(), id)});
  }
}

}  // namespace

void explainFuture(scenario::Simulation& run, EntityId entity, const ExplainOptions& options,
                   Explanation& explanation) {
  const sim::World& now = run.world();
  const Ticks roomOnClock = (limits::kClock - now.now()) / kTicksPerSecond;
  const auto steps = static_cast<std::int32_t>(std::min<std::int64_t>(
      {options.lookAhead.value_or(usualLookAhead(now)), limits::kSteps - now.currentStep(), roomOnClock}));
  std::vector<Prediction>& predictions = explanation.predictions;
  if (steps <= 0 || !hasMoreToTell(now, entity, predictions)) return;

  run.rehearse([&](sim::World& world) {
    for (std::int32_t played = 0; played < steps && hasMoreToTell(world, entity, predictions); ++played) {
      const sim::EventId from = world.log().endId();
      world.step();
      takeDown(world, from, entity, predictions);
      if (options.onProgress) options.onProgress();
    }
    if (!hasMoreToTell(world, entity, predictions)) return;
    Wording words;
    words.set("span", durationOf(steps));
    explanation.outlook = words(predictions.empty()        ? "None of this ends in the next {span}."
                                : isBlocked(world, entity) ? "Autonomy is still blocked after {span}."
                                                           : "Aggro is still left after {span}.");
  });
}

}  // namespace aggroscope::analysis
