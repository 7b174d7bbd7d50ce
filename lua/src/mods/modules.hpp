#pragma once

#include <string_view>

#include "mods/sources.hpp"

struct lua_State;

namespace aggroscope::lua {

/// Where the registry keeps the globals of a running spec, which its helper modules share.
inline constexpr const char* kSpecGlobals = "spec globals";

/// Makes `require` and `package.loaded`.
void openModules(lua_State* state);

/// Compiles text, never bytecode, and pushes it as a function.
void pushChunk(lua_State* state, std::string_view file, std::string_view text);

/// Runs a file unless it has run already, and pushes what it returned, or true.
void pushModule(lua_State* state, const Source& source);

/// The same for test code. If that keeps a table across a load, it then stands for the module's new table.
void pushModuleForTest(lua_State* state, const Source& source);

[[nodiscard]] bool isLoaded(lua_State* state, const Source& source);

/// Drops the mods' globals and modules (G22). Those of test code stay.
void forgetModules(lua_State* state);

}  // namespace aggroscope::lua
