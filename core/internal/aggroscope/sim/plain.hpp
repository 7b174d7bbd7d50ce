#pragma once

#include <limits>
#include <optional>

#include "aggroscope/base/value.hpp"

namespace aggroscope::sim {

class Roster;

/// Converts a value to what JSON can hold. Enums become their names, points become `[x, y]`, and the invalid
/// id becomes null. Entities become their names, or their numbers if no roster is given.
Value toPlain(Value value, const Roster* roster = nullptr);

/// Whether a value matches the pattern of an `expect` or a filter. An object must match in the keys that the
/// pattern names. A list must have the same length, and match in each element. A number must be within 0.01,
/// or within a range written as `{"min": a, "max": b}`.
///
/// Keys, names and enums ignore letter case, but a `text` member does not. A number or a boolean may be in
/// quotes. If `actual` is not yet plain, an enum or an entity may also be given by its number.
bool matches(const Value& pattern, const Value& actual, const Roster* roster = nullptr);

struct Range {
  double min = -std::numeric_limits<double>::infinity();
  double max = std::numeric_limits<double>::infinity();
};

/// The numbers that the pattern matches, if it is a number or a range.
std::optional<Range> rangeOf(const Value& pattern);

}  // namespace aggroscope::sim
