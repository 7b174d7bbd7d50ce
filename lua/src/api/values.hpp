#pragma once

#include <span>
#include <string_view>

#include "aggroscope/base/value.hpp"
#include "aggroscope/sim/type.hpp"

struct lua_State;

// Values on their way between Lua and the world.
namespace aggroscope::lua {

/// The game's enums, which are integers in Lua (L12). Our own are their names.
std::span<const sim::Type* const> gameEnums();

/// As the game hands it over: lists, maps and records are read-only userdata.
void pushGameValue(lua_State* state, const Value& value, const sim::Type& type);

/// As `sandbox` hands it over: lists, maps and records are tables.
void pushValue(lua_State* state, const Value& value);

/// Any Lua value. What has no counterpart, such as a function, becomes its text.
Value readValue(lua_State* state, int index);

/// A value for a parameter or a field of the game's, called `owner`'s `field` in messages. It warns of what
/// only we would take (L11), and throws at what nobody would.
Value readGameValue(lua_State* state, int index, std::string_view owner, const sim::Field& field);

}  // namespace aggroscope::lua
