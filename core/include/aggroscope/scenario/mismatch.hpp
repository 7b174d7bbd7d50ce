#pragma once

#include <string>

#include "aggroscope/base/value.hpp"

namespace aggroscope::scenario {

/// A plain value as a message shows it: on one line, and cut if it is long.
std::string toBriefJson(const Value& value);

/// The first place inside a result at which it misses its `expect`, as in `Total is 40, not 50`. Empty if
/// that is the whole of it.
std::string firstMismatch(const Value& pattern, const Value& actual);

}  // namespace aggroscope::scenario
