#pragma once

#include <string_view>

#include "aggroscope/base/value.hpp"
#include "aggroscope/scenario/problem.hpp"

// An underlay is what `--with` takes from a file and lays under a scenario or a recording: an object that may
// have `settings`, `simulation`, `tables` and `plan`, and the `sites` that its timelines need.
namespace aggroscope::scenario {

/// Reads an underlay from a scenario, from a file that has only those keys, or from a table or settings asset
/// that was exported from the game.
Reading<Value> parseUnderlay(std::string_view bytes, std::string_view file = {});

/// Fills in what the document leaves out: each setting, each row by its id, and the plan as a whole. The
/// document's own parts keep their places, so that problems can still be located in its file.
void layUnder(Value& document, const Value& underlay);

}  // namespace aggroscope::scenario
