#pragma once

#include "aggroscope/scenario/scenario.hpp"
#include "request.hpp"

namespace aggroscope::wasm {

/// The scenario in the request's attachment, with the definitions that this engine was given.
scenario::Scenario scenarioToPlay(const Request& request);

}  // namespace aggroscope::wasm
