#pragma once

#include <cstddef>
#include <string_view>

#include "aggroscope/scenario/problem.hpp"

namespace aggroscope::scenario {

/// Puts the parser's complaint, made after reading `bytesRead` of the text, into a user's words.
Problem explainSyntaxError(std::string_view text, std::size_t bytesRead, std::string_view complaint);

}  // namespace aggroscope::scenario
