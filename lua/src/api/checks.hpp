#pragma once

#include <string_view>

#include "api/rules.hpp"

struct lua_State;

// The rules of rules.hpp, for the line that is running.
namespace aggroscope::lua {

[[nodiscard]] const GameApi& apiOf(lua_State* state);

/// Returns whether the game lacks the name, and warns if so. In an `__index`, a script may ask whether a name
/// is there, as in `if x.Name then`, so that is warned of only if the name is misspelt.
bool isLacking(lua_State* state, std::string_view kind, std::string_view name, const NameCheck& check);

/// Checks the number of arguments on the stack, from the index `first` on.
void checkArguments(lua_State* state, std::string_view type, std::string_view function, int first = 1);

/// The arguments on the stack, from the index `first` on.
[[nodiscard]] ArgumentCount argumentsFrom(lua_State* state, int first);

}  // namespace aggroscope::lua
