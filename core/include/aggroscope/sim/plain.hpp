#pragma once

#include "aggroscope/base/value.hpp"

namespace aggroscope::sim {

class Roster;

/// The JSON form: enums become names, points `[x, y]` and the invalid id null. Entities become their names,
/// or without a roster their numbers.
Value toPlain(Value value, const Roster* roster = nullptr);

/// Whether a plain value meets an `expect` or a filter: an object by the keys that the pattern names, a list
/// by its length and each element, a number to within 0.01 or against `{"min": a, "max": b}`.
///
/// Keys, names and enums ignore letter case, but a `text` member does not. A number or a boolean may be in
/// quotes.
bool matches(const Value& pattern, const Value& actual);

}  // namespace aggroscope::sim
