#include "effects.hpp"

#include "script_runner.hpp"

namespace aggroscope::sim {

void Effects::queueFiring(EventId event, EntityId source, EntityId target, aggro::ReasonId reason) {
  if (depth_.firings >= kMostDepth) {
    return warnOfRunaway(concat("Arrivals set each other off more than ", kMostDepth,
                                " deep, lastly with reason ", quote(world_.aggro().reason(reason).id)));
  }
  queue_.push_back({event, {depth_.firings + 1, depth_.handlers}, source, target, reason});
}

void Effects::queueWatched(EventId event) {
  if (depth_.handlers >= kMostDepth) {
    return warnOfRunaway(concat("Lua's event handlers set each other off more than ", kMostDepth, " deep"));
  }
  queue_.push_back({.event = event, .depth = {depth_.firings, depth_.handlers + 1}});
}

void Effects::drain() {
  while (!queue_.empty()) {
    for (const Effect& effect : std::exchange(queue_, {})) {
      const ScopedValue depth(depth_, effect.depth);
      const ScopedValue cause(world_.cause_, effect.event);
      effect.reason == aggro::ReasonId::None ? deliver(effect) : runFiring(effect);
    }
  }
}

void Effects::runFiring(const Effect& firing) {
  if (world_.state_.effectRuns > kMostRunsInAStep) return;
  const aggro::Reason& row = world_.aggro().reason(firing.reason);
  const Catalog& catalog = world_.catalog();
  if (!row.onArrivedInteractionId.empty()) {
    if (const InteractionRow* interaction = catalog.interactions.find(row.onArrivedInteractionId)) {
      world_.PlayHitReaction(firing.target, interaction->hitReactionSteps);
    }
    world_.tellScripts([&](ScriptHost& host) {
      host.onInteraction(firing.source, firing.target, row.onArrivedInteractionId);
    });
  }
  for (const std::string& id : row.onArrivedScriptIds) {
    const std::uint32_t script = catalog.scripts.indexOf(id);
    if (script != kNoIndex && spendRun()) ScriptRunner(world_, script, firing.source, firing.target).run();
  }
  if (const HowlingRow* howling = catalog.howlings.find(row.onArrivedHowlingId)) howl(*howling, firing);
}

void Effects::howl(const HowlingRow& howling, const Effect& firing) {
  const std::uint32_t script = world_.catalog().scripts.indexOf(howling.scriptId);
  if (script == kNoIndex || !world_.exists(firing.source)) return;
  Entities& entities = world_.state_.entities;
  for (const EntityId hearer :
       earshot_.within(entities, entities.bodies.position(indexOf(firing.source)), howling.radius)) {
    if (hearer == firing.source || hearer == firing.target || !world_.exists(hearer)) continue;
    if (!spendRun()) return;
    ScriptRunner(world_, script, hearer, firing.source).run();
  }
}

void Effects::deliver(const Effect& watched) {
  // Only what handlers themselves set off can multiply, so only that counts against the step's runs.
  if (!world_.log().has(watched.event) || (watched.depth.handlers > 1 && !spendRun())) return;
  const EventType type = world_.log()[watched.event].type;
  if (!world_.state_.watched[static_cast<std::size_t>(type)]) return;
  const Value event = describeEvent(world_, watched.event);
  world_.tellScripts([&](ScriptHost& host) { host.onEvent(type, event); });
}

bool Effects::spendRun() {
  std::int32_t& runs = world_.state_.effectRuns;
  if (runs > kMostRunsInAStep) return false;
  if (++runs <= kMostRunsInAStep) return true;
  warnOfRunaway(concat("Effects ran more than ", kMostRunsInAStep, " scripts in one step"));
  return false;
}

void Effects::warnOfRunaway(std::string_view what) {
  world_.warn(
      {"runaway-arrivals", concat(what, ", so the rest were dropped. Break the loop with a condition.")},
      what.substr(0, what.find(',')));
}

}  // namespace aggroscope::sim
