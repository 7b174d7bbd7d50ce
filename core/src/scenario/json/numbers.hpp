#pragma once

#include <array>
#include <string_view>

// Fractions in JSON. The C library's conversions take ten times as long in WebAssembly, where they work in
// emulated long doubles.
namespace aggroscope::scenario {

using NumberBuffer = std::array<char, 32>;

/// The fewest digits that read back as the same finite number. The text is in the buffer.
std::string_view writeNumber(double number, NumberBuffer& buffer);

/// The nearest double to a well-formed JSON number. It is infinite if the number is too large.
double readNumber(std::string_view text);

}  // namespace aggroscope::scenario
