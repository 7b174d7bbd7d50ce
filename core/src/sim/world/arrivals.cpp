#include "arrivals.hpp"

#include "aggroscope/sim/world.hpp"
#include "script_runner.hpp"

namespace aggroscope::sim {
namespace {

/// Each bystander in range runs the howling's script as its `Self`, with the source as its `Target`.
void howl(Context& context, const HowlingRow& howling, EntityId source, EntityId target) {
  Entities& entities = context.state.entities;
  const std::uint32_t script = context.tables.scripts.indexOf(howling.scriptId);
  if (script == kNoIndex || !entities.exists(source)) return;
  for (const EntityId hearer : entities.within(entities.bodies.position(indexOf(source)), howling.radius)) {
    if (hearer == source || hearer == target || !entities.exists(hearer)) continue;
    if (!context.effects.spendRun()) return;
    ScriptRunner(context, script, hearer, source).run();
  }
}

}  // namespace

void runArrival(Context& context, EntityId source, EntityId target, aggro::ReasonId reason) {
  if (context.effects.isOutOfRuns()) return;
  const aggro::Reason& row = context.aggro.reason(reason);
  const DataTables& tables = context.tables;
  if (!row.onArrivedInteractionId.empty()) {
    if (const InteractionRow* interaction = tables.interactions.find(row.onArrivedInteractionId)) {
      context.world.PlayHitReaction(target, interaction->hitReactionSteps);
    }
    context.scripts.tell(
        [&](ScriptHost& host) { host.onInteraction(source, target, row.onArrivedInteractionId); });
  }
  for (const std::string& id : row.onArrivedScriptIds) {
    const std::uint32_t script = tables.scripts.indexOf(id);
    if (script != kNoIndex && context.effects.spendRun()) ScriptRunner(context, script, source, target).run();
  }
  if (const HowlingRow* howling = tables.howlings.find(row.onArrivedHowlingId))
    howl(context, *howling, source, target);
}

}  // namespace aggroscope::sim
