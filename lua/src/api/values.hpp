#pragma once

#include <string_view>

#include "aggroscope/base/value.hpp"
#include "aggroscope/sim/detail/calls.hpp"

struct lua_State;

// Values on their way between Lua and the world.
namespace aggroscope::lua {

/// Pushes a value as the game would: lists, maps and records are read-only userdata.
void pushGameValue(lua_State* state, const Value& value, const sim::Type& type);

/// Pushes a value as `sandbox` does: lists, maps and records are tables. The game's enums are integers, and
/// our own are their names.
void pushValue(lua_State* state, const Value& value);

/// Any Lua value. What has no counterpart, such as a function, becomes its text.
Value readValue(lua_State* state, int index);

/// Reads an argument of one of the game's functions, or a value for one of its fields. It warns of a value
/// that works here but not in the game, such as a number for an id, and throws at one that works in neither.
Value readGameValue(lua_State* state, int index, std::string_view owner, const sim::Field& field);

/// These make a call with the arguments on the stack, and return how many results they pushed. The first uses
/// the game's value types, and is as strict as the game. The second uses tables, and is as lenient as a
/// scenario.
int callAsGame(lua_State* state, const sim::Call& call);
int callAsSandbox(lua_State* state, const sim::Call& call);

}  // namespace aggroscope::lua
