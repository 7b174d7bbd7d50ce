#pragma once

#include <string_view>

#include "aggroscope/sim/event.hpp"

namespace aggroscope::sim {

inline constexpr std::string_view kLuaError = "lua-error";
inline constexpr std::string_view kLuaLimit = "lua-limit";
inline constexpr std::string_view kTestFailed = "test-failed";
inline constexpr std::string_view kListenerLeak = "listener-leak";
inline constexpr std::string_view kNoSuchName = "no-such-name";

/// Whether Lua raised an error or was stopped, in a mod or in a test.
inline bool isLuaFailure(const Warning& warning) {
  return warning.code == kLuaError || warning.code == kLuaLimit || warning.code == kTestFailed;
}

/// The warning's text without the traceback that may follow it.
inline std::string_view headlineOf(const Warning& warning) {
  return std::string_view(warning.text).substr(0, warning.text.find('\n'));
}

}  // namespace aggroscope::sim
