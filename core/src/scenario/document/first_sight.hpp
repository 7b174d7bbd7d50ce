#pragma once

#include <optional>

#include "aggroscope/base/value.hpp"
#include "aggroscope/scenario/problem.hpp"

namespace aggroscope::scenario {

/// Why a document is not worth decoding, if so: it is no scenario, of a newer format, or far too large.
std::optional<Problem> refuseAtFirstSight(const Value& document);

}  // namespace aggroscope::scenario
