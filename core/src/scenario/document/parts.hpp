#pragma once

#include <vector>

#include "aggroscope/scenario/scenario.hpp"

// The keys of a scenario that no description can read alone. Null reads as none.
namespace aggroscope::scenario {

std::vector<Call> readCalls(const Value& written, Problems& problems);
Value callsToValue(const std::vector<Call>& calls);

/// The oldest format that has the call, and every key in its arguments.
int formatOf(const Call& call);

/// A run finds the names that no entity has had. For a scenario whose other errors keep it from running, this
/// finds them where it can, so that they are reported together.
void checkEntityNames(const Scenario& scenario, Problems& problems);

std::vector<Measure> readMeasures(const Value& written, Problems& problems);
std::vector<Check> readChecks(const Value& written, const std::vector<Measure>& measures, Problems& problems);
Value measuresToValue(const std::vector<Measure>& measures);

Files readFiles(const Value& written, Problems& problems);

std::vector<Save> readSaves(const Value& written, Problems& problems);
Value savesToValue(const std::vector<Save>& saves);

}  // namespace aggroscope::scenario
