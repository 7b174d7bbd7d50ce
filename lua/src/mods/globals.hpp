#pragma once

#include "mods/sources.hpp"

struct lua_State;

// The globals of the two sides (G23), and how a load takes them back to before the mods ran (G22).
//
// One Lua state holds both sides and the test code, so that a stand-in or a running test outlives a load. A
// load empties the simulation's tables in place, and test code therefore always sees the mod as it is now.
namespace aggroscope::lua {

/// The side of the innermost file that is running.
[[nodiscard]] Side runningSide(lua_State* state);

/// Notes the tables of the library and the API, once they are open, and starts to note who makes each global.
void trackGlobals(lua_State* state);

/// Takes what the files under `sandbox/` have done to those tables as part of their first state.
void keepTestSetUp(lua_State* state);

/// Takes out of them all that the mods have put in, and forgets the client's.
void resetGlobals(lua_State* state);

/// Pushes a side's `_G`, or its `package.loaded`.
void pushGlobals(lua_State* state, Side side);
void pushLoadedModules(lua_State* state, Side side);

}  // namespace aggroscope::lua
