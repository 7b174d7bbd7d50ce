#pragma once

#include <emscripten/val.h>

#include <memory>

#include "aggroscope/cli/crew.hpp"

namespace aggroscope::cli {

/// Wraps a `Crew` of crew.ts.
std::unique_ptr<Crew> makeNodeCrew(emscripten::val crew);

}  // namespace aggroscope::cli
