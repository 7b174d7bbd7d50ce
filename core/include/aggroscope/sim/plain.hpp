#pragma once

#include <limits>
#include <optional>

#include "aggroscope/base/value.hpp"

namespace aggroscope::sim {

class Roster;

/// The JSON form: enums become names, points `[x, y]` and the invalid id null. Entities become their names,
/// or without a roster their numbers.
Value toPlain(Value value, const Roster* roster = nullptr);

/// Whether a value meets an `expect` or a filter: an object by the keys that the pattern names, a list
/// by its length and each element, a number to within 0.01 or against `{"min": a, "max": b}`.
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
