#include <lauxlib.h>
#include <lua.h>

#include <array>
#include <charconv>
#include <string>

#include "library/library.hpp"

namespace aggroscope::lua {
namespace {

constexpr const char* kSerials = "serials";

/// Pushes the table from each printed object to its number. Its keys are weak, and index 1 holds the last
/// number.
void pushSerials(lua_State* state) {
  if (luaL_getsubtable(state, LUA_REGISTRYINDEX, kSerials) != 0) return;
  lua_createtable(state, 0, 1);
  lua_pushliteral(state, "k");
  lua_setfield(state, -2, "__mode");
  lua_setmetatable(state, -2);
}

bool showsItsAddress(lua_State* state, int index) {
  if (lua_type(state, index) == LUA_TSTRING || lua_topointer(state, index) == nullptr) return false;
  if (luaL_getmetafield(state, index, "__tostring") == LUA_TNIL) return true;
  lua_pop(state, 1);
  return false;
}

}  // namespace

std::uintptr_t serialOf(lua_State* state, int index) {
  if (lua_topointer(state, index) == nullptr) return 0;
  const int top = lua_gettop(state);
  index = lua_absindex(state, index);
  pushSerials(state);
  const auto read = [&] {
    lua_rawget(state, top + 1);
    return lua_tointeger(state, -1);
  };
  const auto write = [&](lua_Integer serial) {
    lua_pushinteger(state, serial);
    lua_rawset(state, top + 1);
  };

  lua_pushvalue(state, index);
  lua_Integer serial = read();
  if (serial == 0) {
    lua_pushinteger(state, 1);
    serial = read() + 1;
    lua_pushinteger(state, 1);
    write(serial);
    lua_pushvalue(state, index);
    write(serial);
  }
  lua_settop(state, top);
  return static_cast<std::uintptr_t>(serial);
}

std::string_view pushText(lua_State* state, int index) {
  index = lua_absindex(state, index);
  std::size_t length = 0;
  if (!showsItsAddress(state, index)) {
    const char* text = luaL_tolstring(state, index, &length);
    return {text, length};
  }
  const int top = lua_gettop(state);
  const bool named = luaL_getmetafield(state, index, "__name") == LUA_TSTRING;
  std::string text = named ? lua_tostring(state, -1) : luaL_typename(state, index);
  lua_settop(state, top);

  std::array<char, 16> digits{};
  const std::string serial(
      digits.data(),
      std::to_chars(digits.data(), digits.data() + digits.size(), serialOf(state, index), 16).ptr);
  text += ": 0x" + std::string(serial.size() < 8 ? 8 - serial.size() : 0, '0') + serial;
  return {lua_pushlstring(state, text.data(), text.size()), text.size()};
}

}  // namespace aggroscope::lua
