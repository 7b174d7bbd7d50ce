#pragma once

#include <optional>

#include "aggroscope/sim/detail/decoder.hpp"

namespace aggroscope::sim {

/// Checks a value for a leaf type (not a record, a list or an optional), and converts it to what `Type::set`
/// takes. If it is wrong, this reports the problem to the decoder and gives nothing.
std::optional<Value> cleanLeaf(const Type& type, const Value& value, const Rules& rules, Decoder& decoder);

// Each accepts the several ways in which people write its type, and gives nothing for anything else.
std::optional<bool> asBoolean(const Value& value);
std::optional<double> asNumber(const Value& value);
std::optional<Vec2> asPoint(const Value& value);

/// Whether the value means this enumerator: by its name, with or without the enum's name in front, or by its
/// number.
bool isEnumerator(const Value& value, const Enumerator& enumerator);

}  // namespace aggroscope::sim
