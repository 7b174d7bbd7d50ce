#pragma once

#include <string_view>

#include "mods/sources.hpp"

struct lua_State;

namespace aggroscope::lua {

/// Makes `require` and `package.loaded`.
void openModules(lua_State* state);

/// Compiles text, never bytecode, and pushes it as a function.
void pushChunk(lua_State* state, std::string_view file, std::string_view text);

/// Runs a file unless it has run already, and pushes what it returned, or true.
void pushModule(lua_State* state, const Source& source);

[[nodiscard]] bool isLoaded(lua_State* state, const Source& source);

}  // namespace aggroscope::lua
