#pragma once

#include <set>
#include <string>

#include "mods/sources.hpp"

struct lua_State;

// Mistakes in a mod that show without running the line that holds them.
namespace aggroscope::lua {

struct Context;

// Code that looks as if it should run, but never will. The game says nothing of these.

/// For a file that has run and returned no table.
void warnOfUnreturnedTable(Context& context, const Source& source);

/// For the script's table on top of the stack: callbacks that are misspelt, or that only a household gets.
void checkCallbacks(lua_State* state);

/// For the files that nothing has loaded. Those in `handled` were run, or named by a binding.
void warnOfIdleFiles(Context& context, const std::set<const Source*>& handled);

}  // namespace aggroscope::lua
