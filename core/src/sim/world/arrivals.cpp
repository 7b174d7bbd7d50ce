#include "arrivals.hpp"

#include "../effects/howlings.hpp"
#include "../effects/scripts.hpp"
#include "aggroscope/sim/world.hpp"

namespace aggroscope::sim {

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
    if (script != kNoIndex && context.effects.spendRun()) runScript(context, script, source, target);
  }
  if (const std::uint32_t howling = tables.howlings.indexOf(row.onArrivedHowlingId); howling != kNoIndex)
    howlOnArrival(context, howling, source, target);
}

}  // namespace aggroscope::sim
