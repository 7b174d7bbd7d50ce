#pragma once

#include <vector>

#include "aggroscope/scenario/scenario.hpp"

// The keys of a scenario that need more than a type description to read. For each, null means that there are
// none.
namespace aggroscope::scenario {

std::vector<Call> readCalls(const Value& written, Problems& problems);
Value callsToValue(const std::vector<Call>& calls);

/// The oldest format that has the call, and every key in its arguments.
int formatOf(const Call& call);

/// Reports calls that name unknown entities. Normally the run does that. This is for a scenario whose other
/// errors keep it from running, so that the user sees all the errors together.
void checkEntityNames(const Scenario& scenario, Problems& problems);

std::vector<Measure> readMeasures(const Value& written, Problems& problems);
std::vector<Check> readChecks(const Value& written, const std::vector<Measure>& measures, Problems& problems);
Value measuresToValue(const std::vector<Measure>& measures);

Files readFiles(const Value& written, Problems& problems);

std::vector<Save> readSaves(const Value& written, Problems& problems);
Value savesToValue(const std::vector<Save>& saves);

}  // namespace aggroscope::scenario
