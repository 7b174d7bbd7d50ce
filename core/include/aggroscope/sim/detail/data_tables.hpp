#pragma once

#include <vector>

#include "aggroscope/base/detail/table.hpp"
#include "aggroscope/sim/detail/timeline.hpp"
#include "aggroscope/sim/event.hpp"
#include "aggroscope/sim/setup.hpp"

namespace aggroscope::sim {

/// A world's data tables, indexed by id. They never change during a run. The aggro manager keeps the table
/// of reasons itself.
struct DataTables {
  Tables rows;  ///< As the scenario and its patches give them, with the starter reasons.
  Table<Site> sites;
  Table<ObjectSpec> objects;
  Table<Timeline> timelines = layOutTimelines(rows.timeline, sites);
  Table<ScriptRow> scripts{rows.script};
  Table<InteractionRow> interactions{rows.interaction};
  Table<HowlingRow> howlings{rows.howling};
  Table<HowlingEffectRow> howlingEffects{rows.howlingEffect};
  Table<ConditionRow> conditions{rows.condition};
  Table<AutoPickupRow> autoPickups{rows.autoPickup};
};

/// Throws `InputError` if `validate` finds problems in the setup.
DataTables makeDataTables(const WorldSetup& setup);

/// Throws `Error` if the place names a site that the table lacks.
Vec2 pointOf(const Place& place, const Table<Site>& sites);

/// Warnings about rows that the game would refuse, or that set a field which is not simulated (G3).
std::vector<Warning> warningsAbout(const Tables& tables);

}  // namespace aggroscope::sim
