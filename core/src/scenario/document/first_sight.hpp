#pragma once

#include <cstdint>
#include <optional>

#include "aggroscope/base/value.hpp"
#include "aggroscope/scenario/problem.hpp"

namespace aggroscope::scenario {

inline constexpr std::int32_t kFormat = 1;

/// Why a document is not worth decoding, if so: it is no scenario, of a newer format, or far too large.
std::optional<Problem> refuseAtFirstSight(const Value& document);

}  // namespace aggroscope::scenario
