#pragma once

#include <initializer_list>
#include <string_view>

#include "vm/machine.hpp"

// Small conveniences over Lua's C API.
namespace aggroscope::lua {

/// Pops a value into the registry.
inline Ref keep(lua_State* state) { return luaL_ref(state, LUA_REGISTRYINDEX); }
inline void pushKept(lua_State* state, Ref ref) { lua_rawgeti(state, LUA_REGISTRYINDEX, ref); }

inline void spend(lua_State* state, std::int64_t instructions) {
  Machine::of(state).spend(state, instructions);
}

inline void pushString(lua_State* state, std::string_view text) {
  lua_pushlstring(state, text.data(), text.size());
}

/// Empty unless the value is a string.
inline std::string_view stringAt(lua_State* state, int index) {
  if (lua_type(state, index) != LUA_TSTRING) return {};
  std::size_t length = 0;
  const char* text = lua_tolstring(state, index, &length);
  return {text, length};
}

inline std::string_view checkString(lua_State* state, int index) {
  luaL_checktype(state, index, LUA_TSTRING);
  return stringAt(state, index);
}

/// Pops a value into a field of the table below it, whatever its metatable.
inline void setField(lua_State* state, std::string_view name) {
  pushString(state, name);
  lua_insert(state, -2);
  lua_rawset(state, -3);
}

using Functions = std::initializer_list<luaL_Reg>;

/// Adds to the table on top of the stack.
inline void setFunctions(lua_State* state, Functions functions) {
  for (const luaL_Reg& function : functions) {
    lua_pushcfunction(state, function.func);
    setField(state, function.name);
  }
}

/// Replaces a C function in the table on top of the stack. The wrapper runs the old one with `callWrapped`.
inline void wrap(lua_State* state, const char* name, lua_CFunction wrapper) {
  lua_getfield(state, -1, name);
  lua_pushcclosure(state, wrapper, 1);
  lua_setfield(state, -2, name);
}

inline int callWrapped(lua_State* state) { return lua_tocfunction(state, lua_upvalueindex(1))(state); }

/// Pushes a function that carries a number, which it reads with `ownNumber`.
inline void pushNumbered(lua_State* state, lua_CFunction function, std::size_t number) {
  lua_pushinteger(state, static_cast<lua_Integer>(number));
  lua_pushcclosure(state, function, 1);
}

inline std::size_t ownNumber(lua_State* state) {
  return static_cast<std::size_t>(lua_tointeger(state, lua_upvalueindex(1)));
}

}  // namespace aggroscope::lua
