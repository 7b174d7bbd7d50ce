#pragma once

#include <optional>
#include <vector>

#include "aggroscope/base/value.hpp"
#include "aggroscope/scenario/problem.hpp"
#include "aggroscope/scenario/scenario.hpp"

// The parts of reading a scenario that need more than a type description. A key that is null reads as empty.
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

/// Why a document is not worth decoding, if so: it is no scenario, of a newer format, or far too large.
std::optional<Problem> refuseBeforeDecoding(const Value& document);

}  // namespace aggroscope::scenario
