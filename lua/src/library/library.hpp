#pragma once

#include <cstdint>
#include <string_view>

struct lua_State;

namespace aggroscope::lua {

/// Opens what a script may have of Lua's standard library (L16), changed where needed to keep it within
/// the limits (L17) and deterministic (L18).
void openStandardLibrary(lua_State* state, std::int64_t seed);

/// Each of these changes the library on top of the stack, so that it gives the same results in every build.
void makeStringLibraryPortable(lua_State* state);
void makeUtf8LibraryPortable(lua_State* state);

/// The `os` table: clocks and dates, from the simulation's time.
int openOs(lua_State* state);

/// The number that is printed in place of an object's address. Objects are numbered as they are first
/// printed.
std::uintptr_t serialOf(lua_State* state, int index);

/// Pushes the value at `index` as `tostring` shows it, with no address in it.
std::string_view pushText(lua_State* state, int index);

}  // namespace aggroscope::lua
