#pragma once

#include <optional>

#include "aggroscope/sim/decoder.hpp"

namespace aggroscope::sim {

/// The clean form of a value that is not a record or a sequence. If there is none, the decoder is told why.
std::optional<Value> cleanLeaf(const Type& type, const Value& value, const Rules& rules, Decoder& decoder);

// What people write for each, or nothing.
std::optional<bool> asBoolean(const Value& value);
std::optional<double> asNumber(const Value& value);
std::optional<Vec2> asPoint(const Value& value);

/// By its name, with or without the enum's own before it, or by its number.
bool isEnumerator(const Value& value, const Enumerator& enumerator);

}  // namespace aggroscope::sim
