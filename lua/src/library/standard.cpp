#include <lualib.h>

#include <algorithm>
#include <string>

#include "context.hpp"
#include "library/library.hpp"
#include "vm/bytecode.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

constexpr std::int64_t kLibraryBytesPerInstruction = 16;
constexpr std::size_t kLongestLine = sim::EventLog::kMaxTextBytes;

int print(lua_State* state) {
  std::string line;
  for (int index = 1, count = lua_gettop(state); index <= count && line.size() <= kLongestLine; ++index) {
    if (index > 1) line += '\t';
    line += pushText(state, index).substr(0, kLongestLine + 1);
    lua_pop(state, 1);
  }
  spend(state, static_cast<std::int64_t>(line.size()) / kLibraryBytesPerInstruction);
  if (Observer* observer = Machine::of(state).observer()) observer->onPrint(state);
  Context::of(state).world.print(line);
  return 0;
}

int toString(lua_State* state) {
  luaL_checkany(state, 1);
  pushText(state, 1);
  return 1;
}

int load(lua_State* state) {
  const bool hasEnvironment = lua_gettop(state) >= 4;
  lua_settop(state, hasEnvironment ? 4 : 3);
  if (lua_type(state, 1) == LUA_TSTRING) spend(state, static_cast<std::int64_t>(lua_rawlen(state, 1)));
  // A name with a leading @ would pass for one of the mod's own files.
  if (const char* name = luaL_optstring(state, 2, ""); *name == '@') {
    lua_pushfstring(state, "=%s", name + 1);
    lua_replace(state, 2);
  }
  lua_pushliteral(state, "t");
  lua_replace(state, 3);
  return callWrapped(state);
}

bool isHashedByAddress(lua_State* state, int index) {
  const int type = lua_type(state, index);
  return type != LUA_TSTRING && type != LUA_TNUMBER && type != LUA_TBOOLEAN;
}

/// In `next`, with the table, the key before and the key found on the stack: whether the caller can see an
/// order that depends on addresses in the game.
bool showsUnstableOrder(lua_State* state) {
  if (!lua_isnil(state, 2)) return isHashedByAddress(state, 2) || isHashedByAddress(state, 3);
  // The first key shows an order if there was a choice, unless the script only asks whether there is a key.
  if (!isHashedByAddress(state, 3) || isResultOnlyTested(state)) return false;
  lua_pushvalue(state, 3);
  const bool hasMore = lua_next(state, 1) != 0;
  lua_settop(state, 4);
  return hasMore;
}

int next(lua_State* state) {
  luaL_checktype(state, 1, LUA_TTABLE);
  lua_settop(state, 2);
  lua_pushvalue(state, 2);
  if (lua_next(state, 1) == 0) {
    lua_pushnil(state);
    return 1;
  }
  if (showsUnstableOrder(state)) {
    warn(state, Warning::UnstableOrder,
         "this walks a table that has tables, userdata or functions as keys. In the game their order changes "
         "from run to run. Use numbers or strings as keys: id.Value for an entity id.");
  }
  return 2;
}

int pairs(lua_State* state) {
  if (!lua_isnone(state, 1) && luaL_getmetafield(state, 1, "__pairs") != LUA_TNIL) return callWrapped(state);
  luaL_checktype(state, 1, LUA_TTABLE);
  lua_pushcfunction(state, served<next>);
  lua_pushvalue(state, 1);
  lua_pushnil(state);
  return 3;
}

/// Finalizers would escape the instruction limit and run at unpredictable times. Lua looks for `__gc` only
/// when the metatable is set, so hiding the field for that moment switches it off.
int setMetatable(lua_State* state) {
  if (!lua_istable(state, 1) || !lua_istable(state, 2)) return callWrapped(state);
  lua_settop(state, 2);
  lua_pushliteral(state, "__gc");
  if (lua_rawget(state, 2) == LUA_TNIL || luaL_getmetafield(state, 1, "__metatable") != LUA_TNIL) {
    return callWrapped(state);
  }
  warn(state, Warning::NotSimulated, "__gc is never run. Clean up in on_end, or in a __close metamethod.");
  const auto setFinalizer = [state](bool present) {
    lua_pushliteral(state, "__gc");
    present ? lua_pushvalue(state, 3) : lua_pushnil(state);
    lua_rawset(state, 2);
  };
  setFinalizer(false);
  lua_pushvalue(state, 2);
  lua_setmetatable(state, 1);
  setFinalizer(true);
  lua_settop(state, 1);
  return 1;
}

int collectGarbage(lua_State* state) {
  if (std::string_view(luaL_optstring(state, 1, "")) != "count") {
    spend(state, std::int64_t{lua_gc(state, LUA_GCCOUNT)} * 1024 / (4 * kLibraryBytesPerInstruction));
  }
  return callWrapped(state);
}

/// Charges one batch of instructions in advance, since a coroutine may end before it has reported any.
int makeCoroutine(lua_State* state) {
  spend(state, kHookInterval);
  return callWrapped(state);
}

int repeat(lua_State* state) {
  std::size_t length = 0;
  std::size_t gap = 0;
  luaL_checklstring(state, 1, &length);
  const lua_Integer count = std::max<lua_Integer>(luaL_checkinteger(state, 2), 0);
  luaL_optlstring(state, 3, "", &gap);
  if (static_cast<double>(count) * static_cast<double>(length + gap) > kMemoryLimit) {
    Machine::of(state).runOutOfMemory(state);
  }
  spend(state, count / kLibraryBytesPerInstruction);
  return callWrapped(state);
}

/// With no argument, Lua would seed from the time and an address.
int randomSeed(lua_State* state) {
  if (lua_isnone(state, 1)) lua_pushvalue(state, lua_upvalueindex(2));
  lua_pushvalue(state, lua_upvalueindex(1));
  lua_insert(state, 1);
  lua_call(state, lua_gettop(state) - 1, LUA_MULTRET);
  return lua_gettop(state);
}

void guardBase(lua_State* state) {
  wrap(state, "collectgarbage", served<collectGarbage>);
  wrap(state, "load", served<load>);
  wrap(state, "pairs", served<pairs>);
  wrap(state, "setmetatable", served<setMetatable>);
  setFunctions(state, {{"next", served<next>}, {"print", served<print>}, {"tostring", served<toString>}});
  for (const char* name : {"dofile", "loadfile"}) {
    lua_pushnil(state);
    lua_setfield(state, -2, name);
  }
}

void seedMath(lua_State* state, std::int64_t seed) {
  lua_getfield(state, -1, "randomseed");
  lua_pushinteger(state, seed);
  lua_pushcclosure(state, served<randomSeed>, 2);
  lua_pushvalue(state, -1);
  lua_call(state, 0, 0);
  lua_setfield(state, -2, "randomseed");
}

}  // namespace

void openStandardLibrary(lua_State* state, std::int64_t seed) {
  const int top = lua_gettop(state);
  luaL_requiref(state, LUA_GNAME, luaopen_base, 1);
  guardBase(state);
  luaL_requiref(state, LUA_COLIBNAME, luaopen_coroutine, 1);
  wrap(state, "create", served<makeCoroutine>);
  wrap(state, "wrap", served<makeCoroutine>);
  luaL_requiref(state, LUA_STRLIBNAME, luaopen_string, 1);
  wrap(state, "rep", served<repeat>);
  makeStringLibraryPortable(state);
  luaL_requiref(state, LUA_MATHLIBNAME, luaopen_math, 1);
  seedMath(state, seed);
  luaL_requiref(state, LUA_TABLIBNAME, luaopen_table, 1);
  luaL_requiref(state, LUA_UTF8LIBNAME, luaopen_utf8, 1);
  makeUtf8LibraryPortable(state);
  luaL_requiref(state, LUA_OSLIBNAME, openOs, 1);
  lua_settop(state, top);
}

}  // namespace aggroscope::lua
