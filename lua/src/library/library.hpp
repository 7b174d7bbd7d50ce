#pragma once

#include <cstdint>
#include <string_view>

struct lua_State;

namespace aggroscope::lua {

/// Opens what a script may have of Lua's standard library (L16), with the guards of L17 and L18.
void openStandardLibrary(lua_State* state, std::int64_t seed);

/// The `os` table: clocks and dates, from the simulation's time.
int openOs(lua_State* state);

/// A number that stands in for the address of the value at `index`: objects count up as they are first shown.
std::uintptr_t serialOf(lua_State* state, int index);

/// Pushes the value at `index` as `tostring` shows it, with no address in it.
std::string_view pushText(lua_State* state, int index);

}  // namespace aggroscope::lua
