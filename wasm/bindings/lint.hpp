#pragma once

#include "aggroscope/scenario/scenario.hpp"
#include "request.hpp"

namespace aggroscope::wasm {

/// Those that this engine was given, or null. Each engine is a WebAssembly instance of its own.
std::shared_ptr<const scenario::GameApi>& gameDefinitions();

/// The scenario in these bytes, with those definitions.
scenario::Scenario scenarioToPlay(std::string_view bytes, std::string_view file = {});

}  // namespace aggroscope::wasm
