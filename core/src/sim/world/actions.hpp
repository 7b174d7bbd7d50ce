#pragma once

#include "aggroscope/sim/context.hpp"

// The systems of the main phase, in their order. They turn each entity's action into movement (W7).
namespace aggroscope::sim {

/// Finds who ticks in this step (P2), catches up their routines, and lists their movements in the frame.
void planActions(WorldState& state, const DataTables& tables, const Navigation& navigation,
                 const pseudo::Manager& pseudo, Routines& routines, PseudoBridge& pseudoBridge,
                 ScriptRelay& scripts, motion::Frame& frame);

/// Aims the chasers, and then moves everyone in the frame.
void moveBodies(Entities& entities, const aggro::Manager& aggro, motion::Frame& frame);

/// Ends the walks and chases that arrived, and tells the aggro manager (A17).
void finishActions(Entities& entities, Navigation& navigation, Clock clock, const motion::Frame& frame,
                   aggro::Manager& aggro, AggroBridge& aggroBridge);

Action actionOf(const Entities& entities, const Navigation& navigation, EntityIndex index);

/// Whether an enabled entity ticks in this step. At SLOD2, entities take turns (P2).
inline bool hasTurn(EntityIndex index, const StatusComponent& status, Ticks now,
                    const pseudo::Settings& settings) {
  return status.level != pseudo::Level::SLOD2 || status.temporarilyEnabled ||
         pseudo::hasStaggeredTurn(idAt(index), now, settings);
}

}  // namespace aggroscope::sim
