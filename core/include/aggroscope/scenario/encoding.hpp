#pragma once

#include <string>
#include <string_view>

#include "aggroscope/scenario/problem.hpp"

namespace aggroscope::scenario {

/// The bytes of a text file as UTF-8 with LF line ends and no byte-order mark. UTF-16 is recognised with or
/// without its mark. A legacy code page is refused, since nothing tells which one it is.
Reading<std::string> decodeText(std::string_view bytes, std::string_view file = {});

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

/// Whether a terminal or viewer would obey a character and not show it: escapes, line breaks, and the marks
/// that turn the direction of writing.
constexpr bool isControl(char32_t character) {
  return character < 0x20 || (character >= 0x7F && character < 0xA0) ||
         (character >= 0x2028 && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
}

/// Takes the first character off a text that is not empty. A byte that is not UTF-8 gives U+FFFD.
char32_t takeCharacter(std::string_view& text);

void appendCharacter(std::string& text, char32_t character);

}  // namespace aggroscope::scenario
