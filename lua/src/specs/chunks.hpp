#pragma once

#include <string_view>

#include "mods/sources.hpp"

struct lua_State;

// Each test loads luassert and its whole spec anew. Compiling them would be most of its time, so that is done
// once. Only our own compiler's bytecode is ever loaded.
namespace aggroscope::lua {

inline constexpr std::string_view kRunnerModule = "[runner]";

/// Pushes the chunk of the runner, or of a module of luassert or say. Returns whether there is such a module.
bool pushLibraryChunk(lua_State* state, std::string_view module);

/// Raises a Lua error if the spec does not compile.
void pushSpecChunk(lua_State* state, const Source& spec);

}  // namespace aggroscope::lua
