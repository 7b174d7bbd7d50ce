#pragma once

#include <string>
#include <string_view>

#include "aggroscope/scenario/problem.hpp"

namespace aggroscope::scenario {

/// The bytes of a text file as UTF-8 with LF line ends and no byte-order mark. UTF-16 is recognised with or
/// without its mark. A legacy code page is refused, since nothing tells which one it is.
Reading<std::string> decodeText(std::string_view bytes, std::string_view file = {});

bool isUtf8(std::string_view bytes);

/// Makes text safe for a terminal, JSON and XML. Control characters other than line breaks and tabs are spelt
/// out, as in `\u001b`. Bytes that are not UTF-8 become U+FFFD.
std::string escapeControls(std::string_view text);

}  // namespace aggroscope::scenario
