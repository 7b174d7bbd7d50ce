#pragma once

#include <string>

#include "aggroscope/recording/detail/entity_directory.hpp"
#include "aggroscope/recording/detail/line.hpp"

namespace aggroscope::recording {

/// Such as `AddAggro("Mina", "Jun", 50, "ItemStolen") gave true`.
std::string describeCall(const CallLine& line, const sim::Roster& names);

/// A plain value, with each entity as the id that it was recorded under.
Value withRecordedIds(Value value, const EntityDirectory& entities);

}  // namespace aggroscope::recording
