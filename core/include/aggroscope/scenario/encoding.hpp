#pragma once

#include <string>
#include <string_view>

#include "aggroscope/scenario/problem.hpp"

namespace aggroscope::scenario {

/// The bytes of a text file as UTF-8 with LF line ends and no byte-order mark. UTF-16 is recognised with or
/// without its mark. A legacy code page is refused, since nothing tells which one it is.
Reading<std::string> decodeText(std::string_view bytes, std::string_view file = {});

inline constexpr char32_t kReplacementCharacter = 0xFFFD;

/// Takes the first character off a text that is not empty. A byte that is not UTF-8 gives U+FFFD.
char32_t takeCharacter(std::string_view& text);

void appendCharacter(std::string& text, char32_t character);

}  // namespace aggroscope::scenario
