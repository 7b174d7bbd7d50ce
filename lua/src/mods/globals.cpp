#include "mods/globals.hpp"

#include <optional>

#include "aggroscope/base/detail/text.hpp"
#include "api/api.hpp"
#include "context.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

/// The registry's table from each table of the library and the API to a copy of its first state.
constexpr const char* kFirstStates = "first states";
/// The registry's table from each global's name to whether test code made it.
constexpr const char* kMadeByTest = "made by a test";
constexpr const char* kClientGlobals = "client globals";
constexpr const char* kClientModules = "client modules";

/// Calls `visit(key, value)` with the stack indexes of each entry. It may change or clear that entry.
template <class Visit>
void forEachEntry(lua_State* state, int table, Visit visit) {
  table = lua_absindex(state, table);
  luaL_checkstack(state, LUA_MINSTACK, nullptr);
  const int key = lua_gettop(state) + 1;
  for (lua_pushnil(state); lua_next(state, table) != 0; lua_settop(state, key)) visit(key, key + 1);
}

/// Pushes the entry of the table, without a metamethod, and gives its type.
int pushEntryAt(lua_State* state, int table, int key) {
  lua_pushvalue(state, key);
  return lua_rawget(state, table);
}

/// Pops a value into the entry.
void setEntryAt(lua_State* state, int table, int key) {
  lua_pushvalue(state, key);
  lua_insert(state, -2);
  lua_rawset(state, table);
}

int pushRegistered(lua_State* state, const char* name) {
  luaL_getsubtable(state, LUA_REGISTRYINDEX, name);
  return lua_gettop(state);
}

bool isGlobalTable(lua_State* state, int index) {
  lua_pushglobaltable(state);
  const bool same = lua_rawequal(state, -1, index) != 0;
  lua_pop(state, 1);
  return same;
}

/// Nil if nobody has made the global, as for those of the library.
std::optional<bool> wasMadeByTest(lua_State* state, int key) {
  const int makers = pushRegistered(state, kMadeByTest);
  const bool isKnown = pushEntryAt(state, makers, key) != LUA_TNIL;
  const bool byTest = lua_toboolean(state, -1) != 0;
  lua_pop(state, 2);
  return isKnown ? std::optional(byTest) : std::nullopt;
}

void noteMaker(lua_State* state, int key, bool byTest) {
  const int makers = pushRegistered(state, kMadeByTest);
  lua_pushboolean(state, static_cast<int>(byTest));
  setEntryAt(state, makers, key);
  lua_pop(state, 1);
}

/// The `__newindex` of `_G`.
int makeGlobal(lua_State* state) {
  luaL_checktype(state, 1, LUA_TTABLE);
  if (lua_type(state, 2) == LUA_TSTRING) noteMaker(state, 2, runningSide(state) == Side::Test);
  lua_settop(state, 3);
  lua_rawset(state, 1);
  return 0;
}

/// Makes the table at `to` a copy of the one at `from`, but for the keys that `skips(key)` picks.
template <class Skips>
void copyEntries(lua_State* state, int from, int to, Skips skips) {
  forEachEntry(state, to, [&](int key, int /*value*/) {
    if (pushEntryAt(state, from, key) != LUA_TNIL || skips(key)) return;
    lua_pushnil(state);
    setEntryAt(state, to, key);
  });
  forEachEntry(state, from, [&](int key, int value) {
    if (skips(key)) return;
    lua_pushvalue(state, value);
    setEntryAt(state, to, key);
  });
  if (lua_getmetatable(state, from) == 0) lua_pushnil(state);
  lua_setmetatable(state, to);
}

void trackTable(lua_State* state, int firstStates, int table) {
  if (pushEntryAt(state, firstStates, table) != LUA_TNIL) return;
  lua_newtable(state);
  copyEntries(state, table, lua_gettop(state), [](int /*key*/) { return false; });
  setEntryAt(state, firstStates, table);
  forEachEntry(state, table, [&](int /*key*/, int value) {
    if (lua_istable(state, value)) trackTable(state, firstStates, value);
  });
}

/// Whether the value on top of the stack is a function of test code, or one of its spies or stubs.
bool isTestFunction(lua_State* state) {
  const int top = lua_gettop(state);
  if (lua_istable(state, top)) luaL_getmetafield(state, top, "__call");
  lua_Debug function;
  const bool isLua = lua_isfunction(state, -1) && lua_iscfunction(state, -1) == 0;
  if (isLua) lua_getinfo(state, ">S", &function);
  lua_settop(state, top - 1);
  if (!isLua) return false;
  const std::string_view chunk = function.source;
  return chunk == kTestLibraryChunk ||
         (chunk.starts_with('@') && !Context::of(state).sources.isGameCode(chunk.substr(1)));
}

/// The game has `getB2Manager` and its `FB2` classes in the simulation alone.
bool isOfSimulation(std::string_view name) { return name.starts_with("FB2") || name.starts_with("getB2"); }

/// The `__index` of the client's `_G` and `inzoi`. Its upvalues are the simulation's table and its `__index`.
int missingInClient(lua_State* state) {
  const std::string_view name = stringAt(state, 2);
  const bool simulationHasIt = pushEntryAt(state, lua_upvalueindex(1), 2) != LUA_TNIL;
  if (isGlobalTable(state, lua_upvalueindex(1)) && wasMadeByTest(state, 2) == true) return 1;
  if (simulationHasIt && isOfSimulation(name)) {
    warn(state, Warning::GameWouldRefuse,
         concat(name, " belongs to the simulation, so code under lua/B1/ gets nil. Send a message to a ",
                "script under lua/B2/ that uses it."));
    return 0;
  }
  lua_settop(state, 2);
  lua_pushvalue(state, lua_upvalueindex(2));
  lua_insert(state, 1);
  lua_call(state, 2, 1);
  return 1;
}

/// The client's `load`, whose chunks have the client's globals. Its upvalue is the simulation's.
int loadInClient(lua_State* state) {
  if (lua_gettop(state) < 4) {
    lua_settop(state, 3);
    pushGlobals(state, Side::Client);
  }
  lua_pushvalue(state, lua_upvalueindex(1));
  lua_insert(state, 1);
  lua_call(state, lua_gettop(state) - 1, LUA_MULTRET);
  return lua_gettop(state);
}

/// Pushes the client's own copy of one of the simulation's values. `copies` holds those made so far.
void pushForClient(lua_State* state, int firstStates, int copies, int original) {
  const int result = lua_gettop(state) + 1;
  if (pushEntryAt(state, copies, original) != LUA_TNIL) return;
  if (pushEntryAt(state, firstStates, original) == LUA_TNIL) {
    lua_copy(state, original, result);
    return lua_settop(state, result);
  }
  const int first = lua_gettop(state);
  lua_newtable(state);
  lua_copy(state, -1, result);
  setEntryAt(state, copies, original);
  bool lacksSome = false;
  forEachEntry(state, first, [&](int key, int value) {
    const bool isLeftOut = isOfSimulation(stringAt(state, key));
    lacksSome |= isLeftOut;
    if (isLeftOut) return;
    pushForClient(state, firstStates, copies, value);
    setEntryAt(state, result, key);
  });
  if (lacksSome) {
    lua_createtable(state, 0, 1);
    lua_pushvalue(state, original);
    luaL_getmetafield(state, first, "__index");
    lua_pushcclosure(state, served<missingInClient>, lua_gettop(state) - first - 1);
    setField(state, "__index");
    lua_setmetatable(state, result);
  } else if (lua_getmetatable(state, first) != 0) {
    lua_setmetatable(state, result);
  }
  lua_settop(state, result);
}

/// Makes the client's globals and modules, unless it has them.
void openClient(lua_State* state) {
  const int top = lua_gettop(state);
  if (lua_getfield(state, LUA_REGISTRYINDEX, kClientGlobals) == LUA_TNIL) {
    const int firstStates = pushRegistered(state, kFirstStates);
    lua_newtable(state);
    const int copies = lua_gettop(state);
    const int modules = pushRegistered(state, LUA_LOADED_TABLE);
    // A state has one metatable for all its strings, so the two sides have to share `string`.
    lua_getfield(state, modules, "string");
    lua_pushvalue(state, -1);
    lua_rawset(state, copies);

    lua_pushglobaltable(state);
    pushForClient(state, firstStates, copies, lua_gettop(state));
    wrap(state, "load", served<loadInClient>);
    lua_setfield(state, LUA_REGISTRYINDEX, kClientGlobals);
    pushForClient(state, firstStates, copies, modules);
    // A file under `sandbox/` may have required one of the simulation's modules, under a name that both have.
    for (const Source& source : Context::of(state).sources.all()) {
      lua_pushnil(state);
      setField(state, source.key);
    }
    lua_setfield(state, LUA_REGISTRYINDEX, kClientModules);
  }
  lua_settop(state, top);
}

}  // namespace

Side runningSide(lua_State* state) { return Context::of(state).sources.sideOf(runningPlace(state).file); }

void trackGlobals(lua_State* state) {
  const int top = lua_gettop(state);
  pushRegistered(state, kMadeByTest);
  const int firstStates = pushRegistered(state, kFirstStates);
  lua_pushglobaltable(state);
  const int globals = lua_gettop(state);
  lua_getmetatable(state, globals);
  setFunctions(state, {{"__newindex", served<makeGlobal>}});
  trackTable(state, firstStates, globals + 1);
  trackTable(state, firstStates, globals);
  lua_pushliteral(state, "");
  lua_getmetatable(state, -1);
  trackTable(state, firstStates, lua_gettop(state));
  for (std::size_t index = 0; index < kManagerCount; ++index) {
    pushMembersOf(state, static_cast<Manager>(index));
    trackTable(state, firstStates, lua_gettop(state));
  }
  lua_settop(state, top);
}

void keepTestSetUp(lua_State* state) {
  forEachEntry(state, pushRegistered(state, kFirstStates), [&](int table, int first) {
    const bool isGlobals = isGlobalTable(state, table);
    copyEntries(state, table, first,
                [&](int key) { return isGlobals && wasMadeByTest(state, key).has_value(); });
  });
  lua_pop(state, 1);
}

void resetGlobals(lua_State* state) {
  forEachEntry(state, pushRegistered(state, kFirstStates), [&](int table, int first) {
    const bool isGlobals = isGlobalTable(state, table);
    copyEntries(state, first, table, [&](int key) {
      if (const std::optional<bool> byTest = isGlobals ? wasMadeByTest(state, key) : std::nullopt)
        return *byTest;
      pushEntryAt(state, table, key);
      return isTestFunction(state);
    });
  });
  for (const char* name : {kClientGlobals, kClientModules}) {
    lua_pushnil(state);
    lua_setfield(state, LUA_REGISTRYINDEX, name);
  }
  lua_pop(state, 1);
}

void pushGlobals(lua_State* state, Side side) {
  if (side != Side::Client) return static_cast<void>(lua_pushglobaltable(state));
  openClient(state);
  pushRegistered(state, kClientGlobals);
}

void pushLoadedModules(lua_State* state, Side side) {
  if (side == Side::Client) openClient(state);
  pushRegistered(state, side == Side::Client ? kClientModules : LUA_LOADED_TABLE);
}

}  // namespace aggroscope::lua
