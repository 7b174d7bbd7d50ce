#pragma once

#include <vector>

#include "aggroscope/scenario/scenario.hpp"

namespace aggroscope::scenario {

/// Replaces each `{"between": [a, b]}` and `{"oneOf": [...]}` of a scenario's document with a value drawn
/// from the document's seed, and returns what was written there.
std::vector<RandomValue> drawRandomValues(Value& document, Problems& problems);

/// Puts the scenario's random values back into its clean form.
void restoreRandomValues(const Scenario& scenario, Value& document);

}  // namespace aggroscope::scenario
