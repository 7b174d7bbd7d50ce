#pragma once

#include "aggroscope/sim/calls.hpp"

struct lua_State;

// A row of the table of calls, made with the arguments on the stack. Each returns how many results it pushed.
namespace aggroscope::lua {

/// With the game's value types, and its strictness about them.
int callAsGame(lua_State* state, const sim::Call& call);

/// With tables, and as forgiving as a scenario.
int callAsSandbox(lua_State* state, const sim::Call& call);

}  // namespace aggroscope::lua
