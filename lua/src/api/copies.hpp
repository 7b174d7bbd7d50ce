#pragma once

#include <cstddef>

#include "aggroscope/base/value.hpp"
#include "aggroscope/sim/detail/calls.hpp"
#include "api/box.hpp"

// Scripts get read-only copies of the game's lists, maps and records, so nothing that Lua holds can dangle
// (L12). Each copy keeps a list of members: an array's elements, a record's fields, or a map's keys and
// values in turn.
namespace aggroscope::lua {

/// The name of the type that passes an entity as an object, and not as an id.
inline constexpr std::string_view kEntityObject = "FB2Entity";

/// Pushes a table of what `pushElement` pushes for each index from 0.
template <class PushElement>
void pushSequence(lua_State* state, std::size_t count, PushElement pushElement) {
  spend(state, static_cast<std::int64_t>(count));
  luaL_checkstack(state, LUA_MINSTACK, nullptr);
  lua_createtable(state, static_cast<int>(count), 0);
  for (std::size_t index = 0; index < count; ++index) {
    pushElement(index);
    lua_rawseti(state, -2, static_cast<lua_Integer>(index) + 1);
  }
}

void pushList(lua_State* state, const Value::List& list, const sim::Type& element);
void pushMap(lua_State* state, const Value::EntityMap& map, const sim::Type& element);
void pushRecord(lua_State* state, const Value& record, const sim::Type& type, bool readOnly = true);

/// How many members the copy at `index` keeps, and one of them, counted from 1.
lua_Integer memberCount(lua_State* state, int index);
void pushMember(lua_State* state, int index, lua_Integer position);

void openRecords(lua_State* state);

void pushProperty(lua_State* state, const sim::Property& property);

}  // namespace aggroscope::lua
