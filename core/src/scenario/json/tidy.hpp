#pragma once

#include <optional>
#include <string>

#include "aggroscope/scenario/problem.hpp"

namespace aggroscope::scenario {

/// Blanks out comments and trailing commas, so that every token keeps its offset. The same pass checks the
/// limits on a document's shape, before any memory is spent on it, and gives the first that is passed.
std::optional<Problem> tidyJson(std::string& text);

}  // namespace aggroscope::scenario
