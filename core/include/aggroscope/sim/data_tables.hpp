#pragma once

#include <vector>

#include "aggroscope/base/table.hpp"
#include "aggroscope/sim/event.hpp"
#include "aggroscope/sim/setup.hpp"
#include "aggroscope/sim/timeline.hpp"

namespace aggroscope::sim {

/// A world's data tables, indexed by id. They never change during a run. The aggro manager keeps the table
/// of reasons itself.
struct DataTables {
  Table<Site> sites;
  Table<Timeline> timelines;
  Table<ScriptRow> scripts;
  Table<InteractionRow> interactions;
  Table<HowlingRow> howlings;
};

using Catalog = DataTables;  ///< Its earlier name.

/// Throws `InputError` if `validate` finds problems in the setup.
DataTables makeDataTables(const WorldSetup& setup);

/// Warnings about rows of the Aggro table that the game would refuse, or that ask for more than we simulate.
std::vector<Warning> warningsAbout(const Table<aggro::Reason>& reasons);

}  // namespace aggroscope::sim
