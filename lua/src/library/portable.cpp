// A few functions of Lua's standard library depend on the sizes of `long` and `size_t`, which are 8 bytes
// natively and 4 in WebAssembly. These wrappers make both builds give the native result (L18).

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>

#include "library/library.hpp"
#include "vm/stack.hpp"

namespace aggroscope::lua {
namespace {

/// Lua would cut a position in a string down to a `size_t`. No string is as long as the clamped position.
void clampPosition(lua_State* state, int index) {
  constexpr lua_Integer kFarthest = std::numeric_limits<std::int32_t>::max();
  int isInteger = 0;
  const lua_Integer position = lua_tointegerx(state, index, &isInteger);
  if (isInteger == 0 || (position >= -kFarthest && position <= kFarthest)) return;
  lua_pushinteger(state, std::clamp(position, -kFarthest, kFarthest));
  lua_replace(state, index);
}

template <int... Positions>
int withPositions(lua_State* state) {
  (clampPosition(state, Positions), ...);
  return callWrapped(state);
}

/// Rewrites the options of a `string.pack` format that have the machine's size as options of 8 bytes.
void fixSizes(lua_State* state) {
  const std::string_view format = stringAt(state, 1);
  if (format.find_first_of("lLTs") == std::string_view::npos) return;
  std::string fixed;
  for (std::size_t at = 0; at < format.size(); ++at) {
    const char option = format[at];
    fixed += option == 'l' ? 'j' : option == 'L' || option == 'T' ? 'J' : option;
    const bool hasSize = at + 1 < format.size() && format[at + 1] >= '0' && format[at + 1] <= '9';
    if (option == 's' && !hasSize) fixed += '8';
  }
  pushString(state, fixed);
  lua_replace(state, 1);
}

int packSize(lua_State* state) {
  fixSizes(state);
  return callWrapped(state);
}

int pack(lua_State* state) {
  // The sign of a NaN depends on the processor.
  for (int index = 2; index <= lua_gettop(state); ++index) {
    if (lua_type(state, index) != LUA_TNUMBER || !std::isnan(lua_tonumber(state, index))) continue;
    lua_pushnumber(state, std::numeric_limits<lua_Number>::quiet_NaN());
    lua_replace(state, index);
  }
  return packSize(state);
}

int unpack(lua_State* state) {
  clampPosition(state, 3);
  return packSize(state);
}

}  // namespace

void makeStringLibraryPortable(lua_State* state) {
  for (const char* name : {"sub", "byte"}) wrap(state, name, withPositions<2>);
  for (const char* name : {"find", "match", "gmatch"}) wrap(state, name, withPositions<3>);
  wrap(state, "pack", pack);
  wrap(state, "packsize", packSize);
  wrap(state, "unpack", unpack);
}

void makeUtf8LibraryPortable(lua_State* state) {
  for (const char* name : {"len", "codepoint"}) wrap(state, name, withPositions<2, 3>);
  wrap(state, "offset", withPositions<3>);
}

}  // namespace aggroscope::lua
