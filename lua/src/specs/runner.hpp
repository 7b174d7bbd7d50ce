#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/base/value.hpp"

// Runs one test of a spec inside a world's own Lua. runner.lua has `describe`, `it` and `sandbox.step`.
namespace aggroscope::lua {

struct Context;

/// Runs the spec's file, which defines its tests, and gives their names.
std::vector<std::string> defineTests(Context& context, std::string_view file);

/// The arguments of `sandbox.start`.
struct Start {
  Value scenario = Value::Object();  ///< A path, or the scenario itself.
  Value changes = Value::Object();
};

/// Runs the test up to its `sandbox.start`. If it ends before one, this gives nothing.
std::optional<Start> beginTest(Context& context, std::string_view file, std::string_view name);

/// Lets a running test go on, if it is not waiting for a later step. No call may be under way.
void continueTest(Context& context);

}  // namespace aggroscope::lua
