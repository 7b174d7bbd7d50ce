#include "mods/modules.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "api/api.hpp"
#include "api/game_names.hpp"
#include "api/stand_ins.hpp"
#include "context.hpp"
#include "mods/globals.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

/// The registry's table from each module that test code was given to the index of its source.
constexpr const char* kHeldByTests = "modules that tests hold";

bool pushLoaded(lua_State* state, Side side, std::string_view key) {
  pushLoadedModules(state, side);
  pushString(state, key);
  lua_rawget(state, -2);
  lua_remove(state, -2);
  return lua_toboolean(state, -1) != 0;
}

/// Stores the value on top of the stack in `package.loaded`, and leaves it on the stack.
void setLoaded(lua_State* state, Side side, std::string_view key) {
  pushLoadedModules(state, side);
  lua_pushvalue(state, -2);
  setField(state, key);
  lua_pop(state, 1);
}

int require(lua_State* state) {
  const std::string_view name = checkString(state, 1);
  const Sources& sources = Context::of(state).sources;
  const Source* caller = sources.findFile(runningPlace(state).file);
  const Side side = caller != nullptr ? caller->side : Side::Test;
  const Source* source = sources.findModule(name, caller != nullptr ? caller->mod : nullptr, side);

  // A chunk file has the same module name as its class, and the class is what a script means by it (L10).
  const std::string gameClass = classOfModule(name);
  if (side != Side::Client && pushManagerNamed(state, gameClass)) return 1;
  if ((source == nullptr || name.starts_with("Systems.")) && pushProvided(state, gameClass)) return 1;
  if (source != nullptr) {
    if (source->isTest()) {
      warn(state, Warning::GameWouldRefuse,
           concat("the game does not have ", source->file, ". Move it to lua/B2/."));
    } else if (!source->isSpelt(name)) {
      warn(state, Warning::GameWouldRefuse,
           concat("a module's name has dots and its file's letter case. Write require(",
                  quote(source->module), ")."));
    }
    side == Side::Test ? pushModuleForTest(state, *source) : pushModule(state, *source);
    return 1;
  }
  if (pushLoaded(state, side, name)) return 1;
  if (gameClass.empty()) {
    throw Error(concat("there is no module ", quote(name), ".", sources.adviseOnModule(name, side)));
  }
  lua_newtable(state);
  guardNamespace(state, gameClass);
  setLoaded(state, side, name);
  return 1;
}

/// In a metamethod of a module from before a load: puts the module as it is now in its place.
void replaceByPresentModule(lua_State* state) {
  pushModule(state, Context::of(state).sources.all()[ownNumber(state)]);
  lua_replace(state, 1);
}

int readPresentModule(lua_State* state) {
  replaceByPresentModule(state);
  lua_gettable(state, 1);
  return 1;
}

int writePresentModule(lua_State* state) {
  replaceByPresentModule(state);
  lua_settable(state, 1);
  return 0;
}

int measurePresentModule(lua_State* state) {
  replaceByPresentModule(state);
  lua_len(state, 1);
  return 1;
}

int walkPresentModule(lua_State* state) {
  replaceByPresentModule(state);
  lua_getglobal(state, "pairs");
  lua_pushvalue(state, 1);
  lua_call(state, 1, 3);
  return 3;
}

/// A test that kept a module in a local would otherwise go on seeing what the mod has forgotten, and pass.
void forwardToPresentModule(lua_State* state, int table, std::size_t source) {
  for (lua_pushnil(state); lua_next(state, table) != 0; lua_rawset(state, table)) {
    lua_copy(state, -2, -1);
    lua_pushnil(state);
  }
  lua_newtable(state);
  for (const luaL_Reg& metamethod : Functions{{"__index", served<readPresentModule>},
                                              {"__newindex", served<writePresentModule>},
                                              {"__len", served<measurePresentModule>},
                                              {"__pairs", served<walkPresentModule>}}) {
    pushNumbered(state, metamethod.func, source);
    setField(state, metamethod.name);
  }
  lua_setmetatable(state, table);
}

}  // namespace

void openModules(lua_State* state) {
  lua_newtable(state);
  lua_getfield(state, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  setField(state, "loaded");
  lua_setglobal(state, "package");
  lua_register(state, "require", served<require>);
  lua_newtable(state);
  lua_setfield(state, LUA_REGISTRYINDEX, kHeldByTests);
}

void pushChunk(lua_State* state, std::string_view file, std::string_view text) {
  if (luaL_loadbufferx(state, text.data(), text.size(), concat('@', file).c_str(), "t") != LUA_OK)
    lua_error(state);
}

void pushModule(lua_State* state, const Source& source) {
  if (pushLoaded(state, source.side, source.key)) return;
  lua_pop(state, 1);

  std::vector<const Source*>& loading = Context::of(state).loading;
  std::vector<const Source*> chain = loading;
  if (auto link = std::find(chain.begin(), chain.end(), &source); link != chain.end()) {
    std::string circle;
    for (; link != chain.end(); ++link) circle += (*link)->module + " requires ";
    throw Error(concat(circle, source.module, ". Move what they share to a module of its own."));
  }
  chain.push_back(&source);
  const ScopedValue running(loading, std::move(chain));

  pushChunk(state, source.file, source.text);
  const bool helpsSpec = source.isTest() && !source.module.starts_with("sandbox.");
  if (lua_getfield(state, LUA_REGISTRYINDEX, kSpecGlobals) == LUA_TNIL || !helpsSpec) {
    lua_pop(state, 1);
    pushGlobals(state, source.side);
  }
  lua_setupvalue(state, -2, 1);
  Context::of(state).registered.filesRun.insert(&source);
  pushString(state, source.module);
  lua_call(state, 1, 1);
  if (lua_isnil(state, -1)) {
    lua_pop(state, 1);
    if (!pushLoaded(state, source.side, source.key)) {
      lua_pop(state, 1);
      lua_pushboolean(state, 1);
    }
  }
  setLoaded(state, source.side, source.key);
}

void pushModuleForTest(lua_State* state, const Source& source) {
  pushModule(state, source);
  const Context& context = Context::of(state);
  if (source.isTest() || !lua_istable(state, -1) || !context.registered.filesRun.contains(&source)) return;
  lua_getfield(state, LUA_REGISTRYINDEX, kHeldByTests);
  lua_pushvalue(state, -2);
  lua_pushinteger(state, &source - context.sources.all().data());
  lua_rawset(state, -3);
  lua_pop(state, 1);
}

bool isLoaded(lua_State* state, const Source& source) {
  const bool loaded = pushLoaded(state, source.side, source.key);
  lua_pop(state, 1);
  return loaded;
}

void forgetModules(lua_State* state) {
  lua_getfield(state, LUA_REGISTRYINDEX, kHeldByTests);
  for (lua_pushnil(state); lua_next(state, -2) != 0; lua_pop(state, 1))
    forwardToPresentModule(state, lua_gettop(state) - 1, static_cast<std::size_t>(lua_tointeger(state, -1)));
  lua_newtable(state);
  lua_setfield(state, LUA_REGISTRYINDEX, kHeldByTests);

  // Resetting `package.loaded` would lose the modules of test code, so those wait on the stack.
  std::set<const Source*>& filesRun = Context::of(state).registered.filesRun;
  const int top = lua_gettop(state);
  luaL_checkstack(state, static_cast<int>(filesRun.size()) + LUA_MINSTACK, nullptr);
  for (const Source* source : filesRun)
    source->isTest() ? static_cast<void>(pushLoaded(state, Side::Test, source->key)) : lua_pushnil(state);
  resetGlobals(state);
  int index = top;
  for (const Source* source : filesRun) {
    lua_pushvalue(state, ++index);
    if (source->side != Side::Client) setLoaded(state, source->side, source->key);
    lua_pop(state, 1);
  }
  std::erase_if(filesRun, [](const Source* source) { return !source->isTest(); });
}

}  // namespace aggroscope::lua
