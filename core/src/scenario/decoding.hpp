#pragma once

#include <optional>
#include <string_view>

#include "aggroscope/scenario/problem.hpp"
#include "aggroscope/sim/detail/decoder.hpp"

namespace aggroscope::scenario {

/// What a decoder has found: its errors, then its unknown keys as warnings.
Problems problemsOf(const sim::Decoder& decoder);

void append(Problems& problems, Problems more);

/// The error for a document whose version under `key` is newer than `known`. Report it alone, since nothing
/// else in such a document can be judged.
std::optional<Problem> refuseNewer(const Value& document, std::string_view key, int known);

}  // namespace aggroscope::scenario
