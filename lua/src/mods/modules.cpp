#include "mods/modules.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "api/api.hpp"
#include "api/game_names.hpp"
#include "api/stand_ins.hpp"
#include "context.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

bool pushLoaded(lua_State* state, std::string_view key) {
  lua_getfield(state, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  pushString(state, key);
  lua_rawget(state, -2);
  lua_remove(state, -2);
  return lua_toboolean(state, -1) != 0;
}

/// Stores the value on top of the stack in `package.loaded`, and leaves it on the stack.
void setLoaded(lua_State* state, std::string_view key) {
  lua_getfield(state, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_pushvalue(state, -2);
  setField(state, key);
  lua_pop(state, 1);
}

int require(lua_State* state) {
  const std::string_view name = checkString(state, 1);
  const Sources& sources = Context::of(state).sources;
  const Source* caller = sources.findFile(runningPlace(state).file);
  const Source* source = sources.findModule(name, caller != nullptr ? caller->mod : nullptr);

  // A chunk file has the same module name as its class, and the class is what a script means by it (L10).
  const std::string gameClass = classOfModule(name);
  if (pushManagerNamed(state, gameClass)) return 1;
  if ((source == nullptr || name.starts_with("Systems.")) && pushProvided(state, gameClass)) return 1;
  if (source != nullptr) {
    if (source->testOnly) {
      warn(state, Warning::GameWouldRefuse,
           concat("the game does not have ", source->file, ". Move it to lua/B2/."));
    } else if (!source->isSpelt(name)) {
      warn(state, Warning::GameWouldRefuse,
           concat("a module's name has dots and its file's letter case. Write require(",
                  quote(source->module), ")."));
    }
    pushModule(state, *source);
    return 1;
  }
  if (pushLoaded(state, name)) return 1;
  if (gameClass.empty()) {
    throw Error(concat("there is no module ", quote(name), ".", sources.adviseOnModule(name)));
  }
  lua_newtable(state);
  guardNamespace(state, gameClass);
  setLoaded(state, name);
  return 1;
}

}  // namespace

void openModules(lua_State* state) {
  lua_newtable(state);
  lua_getfield(state, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  setField(state, "loaded");
  lua_setglobal(state, "package");
  lua_register(state, "require", served<require>);
}

void pushChunk(lua_State* state, std::string_view file, std::string_view text) {
  if (luaL_loadbufferx(state, text.data(), text.size(), concat('@', file).c_str(), "t") != LUA_OK)
    lua_error(state);
}

void pushModule(lua_State* state, const Source& source) {
  if (pushLoaded(state, source.key)) return;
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
  pushString(state, source.module);
  lua_call(state, 1, 1);
  if (lua_isnil(state, -1)) {
    lua_pop(state, 1);
    if (!pushLoaded(state, source.key)) {
      lua_pop(state, 1);
      lua_pushboolean(state, 1);
    }
  }
  setLoaded(state, source.key);
}

bool isLoaded(lua_State* state, const Source& source) {
  const bool loaded = pushLoaded(state, source.key);
  lua_pop(state, 1);
  return loaded;
}

}  // namespace aggroscope::lua
