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
  Table<Site> sites;
  Table<Timeline> timelines;
  Table<ScriptRow> scripts;
  Table<InteractionRow> interactions;
  Table<HowlingRow> howlings;
  Table<HowlingEffectRow> howlingEffects;
  Table<ConditionRow> conditions;
  Table<AutoPickupRow> autoPickups;
  Table<ObjectSpec> objects;
};

/// Throws `InputError` if `validate` finds problems in the setup.
DataTables makeDataTables(const WorldSetup& setup);

/// Warnings about rows that the game would refuse, or that set a field which is not simulated (G3).
std::vector<Warning> warningsAbout(const Tables& tables);

}  // namespace aggroscope::sim
