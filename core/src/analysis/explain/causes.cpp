#include "aggroscope/analysis/detail/causes.hpp"

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/narration.hpp"
#include "aggroscope/sim/detail/calls.hpp"

namespace aggroscope::analysis {
namespace {

using sim::EventType;

constexpr std::size_t kLongestChain = 24;

bool followsFromAggro(const sim::Event& event) {
  return event.type == EventType::ChaseStarted || event.type == EventType::ArrivalFired ||
         event.type == EventType::ArrivalDeferred || event.type == EventType::AutonomyBlocked ||
         event.type == EventType::EmotionApplied || event.why == sim::Why::Arrived ||
         (event.type == EventType::TopTargetChanged && event.target != EntityId::Invalid);
}

/// Whether `added` is the aggro behind the event: it has the same source, and the same target and reason if
/// the event names those.
bool liesBehind(const sim::Event& added, const sim::Event& event) {
  return added.type == EventType::AggroAdded && added.source == event.source &&
         (event.target == EntityId::Invalid || added.target == event.target) &&
         (event.reason == aggro::ReasonId::None || added.reason == event.reason);
}

}  // namespace

sim::EventId causeOf(const sim::EventLog& log, sim::EventId id) {
  const sim::Event& event = log[id];
  if (followsFromAggro(event)) {
    for (sim::EventId earlier = id - 1; earlier >= log.firstId() && !log[earlier + 1].followsLoad;
         --earlier) {
      if (liesBehind(log[earlier], event)) return earlier;
    }
  }
  return log.has(event.cause) ? event.cause : sim::kNoEvent;
}

std::vector<Cause> chainFrom(const sim::World& world, const sim::WorldState& state, sim::EventId id) {
  std::vector<Cause> chain;
  for (; state.log.has(id) && chain.size() < kLongestChain; id = causeOf(state.log, id)) {
    const sim::Event& event = state.log[id];
    chain.push_back({id, event.step, std::string(state.entities.roster().nameOf(event.source)),
                     scenario::narrate(world, state, id),
                     followsFromAggro(event) ? std::string() : describe(world, event.origin)});
  }
  return chain;
}

std::string describe(const sim::World& world, sim::Origin origin) {
  switch (origin.kind) {
    case sim::Origin::Kind::Call:
      return concat("a call of ", sim::calls()[origin.index].name);
    case sim::Origin::Kind::Script:
      return concat("script ", world.tables().scripts[origin.index].id);
    case sim::Origin::Kind::Override:
      return concat("Override_", sim::calls()[origin.index].name);
    case sim::Origin::Kind::Lua:
      return "Lua";
    case sim::Origin::Kind::World:
      break;
  }
  return {};
}

}  // namespace aggroscope::analysis
