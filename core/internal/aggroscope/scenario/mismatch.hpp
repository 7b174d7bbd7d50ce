#pragma once

#include <string>

#include "aggroscope/base/value.hpp"

namespace aggroscope::scenario {

/// A plain value as a message shows it: on one line, and cut if it is long.
std::string toBriefJson(const Value& value);

/// Describes the first part of a result that does not match its `expect`, as in `Total is 40, not 50`. It is
/// empty if the result differs as a whole, as a number does.
std::string firstMismatch(const Value& pattern, const Value& actual);

}  // namespace aggroscope::scenario
