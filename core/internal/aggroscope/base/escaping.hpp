#pragma once

#include <string>
#include <string_view>

// A user's text stays text wherever it is written.
namespace aggroscope {

/// The text as a quoted CSV cell. What a spreadsheet would run as a formula gets an apostrophe in front.
std::string csvText(std::string_view text);

/// The text for an element or an attribute of XML or HTML.
std::string markupText(std::string_view text);

}  // namespace aggroscope
