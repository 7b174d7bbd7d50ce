#pragma once

#include "aggroscope/scenario/scenario.hpp"
#include "request.hpp"

namespace aggroscope::wasm {

/// The files that a request's `paths` and `sizes` name. Their bytes lie end to end in its attachment.
scenario::Files filesOf(const Request& request);

/// The first file is the level, and the others are those that it may refer to.
Answer readLevel(const Request& request);
Answer isLevel(const Request& request);

/// The first file is the scenario, and the second is what `readLevel` gave.
Answer applyLevel(const Request& request);

}  // namespace aggroscope::wasm
