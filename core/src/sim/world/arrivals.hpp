#pragma once

#include "aggroscope/sim/context.hpp"

namespace aggroscope::sim {

/// Does what the reason's row asks for when the source reaches its target: the interaction, then the scripts,
/// then the howling (A19). It runs from the `EffectQueue`, so either entity may be gone by now.
void runArrival(Context& context, EntityId source, EntityId target, aggro::ReasonId reason);

}  // namespace aggroscope::sim
