#include "counters.hpp"

#include <algorithm>
#include <utility>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/detail/decoder.hpp"
#include "aggroscope/sim/plain.hpp"

namespace aggroscope::analysis {
namespace {

/// Events about refused calls may carry an id that no entity has had. They count as having no source.
std::size_t slotOf(EntityId entity) {
  const std::int64_t id = toNumber(entity);
  return id < 0 || id > limits::kEntities ? 0 : static_cast<std::size_t>(id);
}

const std::optional<scenario::Span>& spanOf(const scenario::Measure& measure) {
  return measure.longest ? measure.longest : measure.total;
}

}  // namespace

void Spans::open(EntityId entity, std::int32_t step) {
  const std::size_t slot = slotOf(entity);
  if (slot >= openedAt_.size()) openedAt_.resize(slot + 1, kClosed);
  if (openedAt_[slot] == kClosed) openedAt_[slot] = step;
}

void Spans::close(EntityId entity, std::int32_t step) {
  const std::size_t slot = slotOf(entity);
  if (slot >= openedAt_.size() || openedAt_[slot] == kClosed) return;
  const std::int64_t length = step - std::exchange(openedAt_[slot], kClosed);
  longest_ = std::max(longest_, length);
  total_ += length;
}

void Spans::closeAll(std::int32_t step) {
  for (std::size_t id = 0; id < openedAt_.size(); ++id) close(static_cast<EntityId>(id), step);
}

EventMeasure::Filter::Filter(Value written) : pattern(std::move(written)), filter(pattern) {}

bool EventMeasure::Filter::matches(const sim::World& world, sim::EventId id) const {
  return !pattern.isNull() && filter.matches(world, id);
}

void EventMeasure::Filter::checkNames(const sim::World& world) const {
  sim::Decoder decoder;
  decoder.roster = &world.roster();
  static_cast<void>(sim::EventFilter(pattern, decoder));
  if (!decoder.ok()) throw Error(decoder.problems().front().text);
}

EventMeasure::EventMeasure(const scenario::Measure& measure)
    : kind_(measure.longest          ? Kind::Longest
            : measure.total          ? Kind::Total
            : measure.first.isNull() ? Kind::Count
                                     : Kind::First),
      from_(spanOf(measure)        ? spanOf(measure)->from
            : kind_ == Kind::First ? measure.first
                                   : measure.count),
      to_(spanOf(measure) ? spanOf(measure)->to : Value()) {}

void EventMeasure::read(const sim::World& world, sim::EventId id) {
  if (kind_ == Kind::First && first_) return;
  const sim::Event& event = world.log()[id];
  // Closing comes first, so that one filter for both ends measures the gaps between its events.
  if (to_.matches(world, id)) spans_.close(event.source, event.step);
  if (!from_.matches(world, id)) return;
  ++count_;
  first_ = first_.value_or(event.step);
  if (kind_ == Kind::Longest || kind_ == Kind::Total) spans_.open(event.source, event.step);
}

std::optional<double> EventMeasure::valueAt(const sim::World& world) const {
  from_.checkNames(world);
  to_.checkNames(world);
  if (kind_ == Kind::First) return first_;
  Spans spans = spans_;
  spans.closeAll(world.currentStep());
  return static_cast<double>(kind_ == Kind::Count     ? count_
                             : kind_ == Kind::Longest ? spans.longest()
                                                      : spans.total());
}

void BuiltInMeasures::read(const sim::Event& event) {
  using sim::EventType;
  switch (event.type) {
    case EventType::ChaseStarted:
      ++chases_;
      return beginPursuit(event.source, event.target, event.step);
    case EventType::ChaseEnded:
      if (event.why == sim::Why::Switched) ++switches_;
      if (event.why != sim::Why::Paused) endPursuit(event.source, event.step);
      return;
    case EventType::ArrivalFired:
      ++arrivals_;
      return;
    case EventType::EntryRemoved:  // A pursuit that is paused has no chase left to end.
      if (targetOf(event.source) == event.target) endPursuit(event.source, event.step);
      return;
    case EventType::AutonomyBlocked:
      return withoutAutonomy_.open(event.source, event.step);
    case EventType::Destroyed:
      endPursuit(event.source, event.step);
      [[fallthrough]];
    case EventType::AutonomyRestored:
      return withoutAutonomy_.close(event.source, event.step);
    default:
      return;
  }
}

void BuiltInMeasures::catchUpWithLoad(const sim::World& world) {
  const std::int32_t step = world.currentStep();
  withoutAutonomy_.closeAll(step);
  std::vector<bool> shouldContinue(targets_.size());
  for (const aggro::Node& node : world.aggro().state().graph.nodes()) {
    if (node.autonomyBlocked) withoutAutonomy_.open(node.id, step);
    if (node.entries.empty()) continue;
    if (const aggro::Entry* chased = node.chasedEntry()) beginPursuit(node.id, chased->target, step);
    const aggro::Entry* pursued = node.entryOn(targetOf(node.id));
    shouldContinue.resize(targets_.size());
    shouldContinue[slotOf(node.id)] = pursued != nullptr && !pursued->arrivalFired && !pursued->userAborted;
  }
  for (std::size_t id = 0; id < shouldContinue.size(); ++id) {
    if (!shouldContinue[id]) endPursuit(static_cast<EntityId>(id), step);
  }
}

double BuiltInMeasures::valueAt(std::string_view name, std::int32_t step) const {
  const auto ended = [&](Spans spans) {
    spans.closeAll(step);
    return spans;
  };
  return static_cast<double>(name == "chases"           ? chases_
                             : name == "arrivals"       ? arrivals_
                             : name == "switches"       ? switches_
                             : name == "longestPursuit" ? ended(pursuits_).longest()
                                                        : ended(withoutAutonomy_).total());
}

void BuiltInMeasures::beginPursuit(EntityId chaser, EntityId target, std::int32_t step) {
  if (targetOf(chaser) != target) endPursuit(chaser, step);
  targetOf(chaser) = target;
  pursuits_.open(chaser, step);
}

void BuiltInMeasures::endPursuit(EntityId chaser, std::int32_t step) {
  targetOf(chaser) = EntityId::Invalid;
  pursuits_.close(chaser, step);
}

EntityId& BuiltInMeasures::targetOf(EntityId chaser) {
  if (slotOf(chaser) >= targets_.size()) targets_.resize(slotOf(chaser) + 1, EntityId::Invalid);
  return targets_[slotOf(chaser)];
}

}  // namespace aggroscope::analysis
