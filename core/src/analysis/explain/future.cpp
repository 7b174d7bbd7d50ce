// What is to come for an entity. The run itself is played on, so no rule has to be written a second time.
#include <algorithm>
#include <utility>

#include "../wording.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/scenario/narration.hpp"
#include "parts.hpp"

namespace aggroscope::analysis {
namespace {

using sim::EventType;

/// At most this many predictions are listed. The return of autonomy is added even after them.
constexpr std::size_t kMaxPredictions = 5;

std::int32_t usualLookAhead(const sim::World& world) {
  constexpr std::int32_t kMaxMinutes = 180;  // The default MaxAggro decays in 150.
  constexpr std::int32_t kEntityMinutes = 100'000;
  const auto entities = static_cast<std::int32_t>(world.entities().size());
  return std::clamp(kEntityMinutes / entities, 1, kMaxMinutes) * kStepsPerGameMinute;
}

bool isWorthTelling(const sim::Event& event) {
  if (event.type == EventType::AggroAdded) return event.origin.kind == sim::Origin::Kind::Call;
  return event.type == EventType::ChaseStarted || event.type == EventType::ArrivalFired ||
         event.type == EventType::ArrivalDeferred || event.type == EventType::EntryRemoved ||
         event.type == EventType::AutonomyRestored || event.type == EventType::Destroyed ||
         event.type == EventType::PathFailed || event.type == EventType::PickedUp ||
         (event.type == EventType::ChaseEnded && event.why != sim::Why::Arrived &&
          event.why != sim::Why::Lost);
}

bool isBlocked(const sim::World& world, EntityId entity) {
  return world.exists(entity) && world.entities().status[sim::indexOf(entity)].autonomyBlocked;
}

/// Until the scenario's `lastStep`, a call or a neighbour may give aggro even to an entity that has none.
bool hasMoreToTell(const sim::World& world, EntityId entity, std::int32_t lastStep,
                   const std::vector<Prediction>& predictions) {
  const bool hasRoom = predictions.size() < kMaxPredictions;
  if (!world.exists(entity) || (!hasRoom && predictions.back().type == EventType::AutonomyRestored))
    return false;
  const bool mayAct = !world.aggro().entriesOf(entity).empty() || world.currentStep() < lastStep;
  return isBlocked(world, entity) || (hasRoom && mayAct);
}

std::string_view outlookOf(const sim::World& world, EntityId entity,
                           const std::vector<Prediction>& predictions) {
  if (!isBlocked(world, entity) && world.aggro().entriesOf(entity).empty()) {
    return predictions.empty() ? "No chase starts in the next {span}."
                               : "No further chase starts within {span}.";
  }
  if (predictions.empty()) return "None of this ends in the next {span}.";
  return isBlocked(world, entity) ? "Autonomy is still blocked after {span}."
                                  : "Aggro is still left after {span}.";
}

void collect(const sim::World& world, sim::EventId from, EntityId entity,
             std::vector<Prediction>& predictions) {
  const sim::EventLog& log = world.log();
  for (sim::EventId id = std::max(from, log.firstId()); id < log.endId(); ++id) {
    const sim::Event& event = log[id];
    if (event.source != entity || !isWorthTelling(event)) continue;
    if (predictions.size() >= kMaxPredictions && event.type != EventType::AutonomyRestored) continue;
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
  const std::int32_t lastStep = scenario::lastStep(run.scenario());
  if (steps <= 0 || !hasMoreToTell(now, entity, lastStep, predictions)) return;

  const std::int32_t end = now.currentStep() + steps;
  sim::EventId unread = now.log().endId();
  Wording words;
  run.lookAhead([&](const sim::World& world) {
    if (options.onProgress) options.onProgress();
    if (world.state().loadedAtStep == world.currentStep()) {
      words.set("step", world.currentStep());
      explanation.outlook = words("At step {step} a save is loaded, which replaces this world.");
      return false;
    }
    collect(world, std::exchange(unread, world.log().endId()), entity, predictions);
    if (!hasMoreToTell(world, entity, lastStep, predictions)) return false;
    if (world.currentStep() < end) return true;
    words.set("span", durationOf(steps));
    explanation.outlook = words(outlookOf(world, entity, predictions));
    return false;
  });
}

}  // namespace aggroscope::analysis
