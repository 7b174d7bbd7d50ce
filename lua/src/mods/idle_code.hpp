#pragma once

#include <set>

#include "mods/sources.hpp"

struct lua_State;

// Code that looks as if it should run, and never will. The game says nothing of it.
namespace aggroscope::lua {

struct Context;

/// For a file that has run and returned no table.
void warnOfUnreturnedTable(Context& context, const Source& source);

/// For the script's table on top of the stack.
void warnOfMisspeltCallbacks(lua_State* state);

/// Once all has loaded. The loader has dealt with the files in `touched`.
void warnOfIdleFiles(Context& context, const std::set<const Source*>& touched);

}  // namespace aggroscope::lua
