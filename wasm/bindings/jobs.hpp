#pragma once

#include <emscripten/val.h>

#include "aggroscope/lua/host.hpp"
#include "aggroscope/scenario/simulation.hpp"
#include "request.hpp"

// What the requests that play scenarios of their own share.
namespace aggroscope::wasm {

inline scenario::ScriptFactory scriptsFor(const Request& request) {
  return request.get("lua", true) ? lua::makeHost : nullptr;
}

/// It takes numbers, and gives false to stop the work.
inline emscripten::val progressListener() { return emscripten::val::module_property("onProgress"); }

}  // namespace aggroscope::wasm
