#pragma once

#include <string_view>

#include "aggroscope/base/value.hpp"
#include "aggroscope/scenario/problem.hpp"

// An underlay is what `--with` takes from a file and lays under a scenario or a recording: an object that may
// have `settings`, `simulation`, `tables` and `plan`, and the `sites` that its timelines need.
namespace aggroscope::scenario {

/// Reads an underlay from a scenario, from a file that has only those keys, or from a table or settings asset
/// that was exported from the game, or from a level file.
Reading<Value> parseUnderlay(std::string_view bytes, std::string_view file = {});

/// Fills in what the document leaves out: each setting, each row by its id, and the plan as a whole. The
/// document's own parts keep their places, so that problems can still be located in its file. A level is the
/// exception: it takes the place of the document's walls, doors and grid (N18).
void layUnder(Value& document, const Value& underlay);

/// Makes one underlay of two, in which `above` has the last word.
void stackUnderlays(Value& above, const Value& below);

/// A scenario is read after the underlay is laid under it, so its warnings also cover the underlay's keys.
/// This replaces those with warnings that name the underlay's own file and line.
void takeWarningsOf(const Value& underlay, Problems& warnings);

}  // namespace aggroscope::scenario
