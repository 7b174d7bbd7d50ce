#pragma once

struct lua_State;

// Questions about a script that are answered by reading its compiled code.
namespace aggroscope::lua {

/// Inside an `__index`: whether the script only asks if the key is there, as in `if x.Key then`,
/// `type(x.Key)` or `x[key]`.
[[nodiscard]] bool isLookupOnlyTested(lua_State* state);

/// Inside a C function: whether its caller only tests the result, as in `if f() then` or `f() == nil`.
[[nodiscard]] bool isResultOnlyTested(lua_State* state);

}  // namespace aggroscope::lua
