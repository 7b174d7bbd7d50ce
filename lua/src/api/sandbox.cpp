// `sandbox`: what tests have and the game does not (L15).

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "api/api.hpp"
#include "api/stand_ins.hpp"
#include "api/values.hpp"
#include "context.hpp"
#include "mods/modules.hpp"
#include "mods/scripts.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

/// Every function of `sandbox` goes through this. Its upvalues are the C function or the call's index to run,
/// and the `sandbox` table.
int useSandbox(lua_State* state) {
  if (lua_rawequal(state, 1, lua_upvalueindex(2)) != 0) lua_remove(state, 1);
  warn(state, Warning::GameWouldRefuse,
       "the game has no sandbox. Move this to a file under sandbox/, which only tests run.");
  // A spec runs outside any call, and should see the answers to the messages that it has sent.
  sim::World& world = Context::of(state).world;
  world.asOneCall([] {});
  const lua_CFunction function = lua_tocfunction(state, lua_upvalueindex(1));
  return function != nullptr ? world.asOneCall([&] { return function(state); })
                             : callAsSandbox(state, sim::calls()[ownNumber(state)]);
}

int entityNamed(lua_State* state) {
  const sim::Roster& roster = Context::of(state).world.roster();
  const std::string_view name = checkString(state, 1);
  const EntityId id = roster.find(trim(name));
  if (id == EntityId::Invalid) throw Error(roster.complainOf(name));
  pushValue(state, id);
  return 1;
}

int nameOfEntity(lua_State* state) {
  const sim::Field parameter{.name = "id", .type = &sim::typeOf<EntityId>()};
  const EntityId id = *readGameValue(state, 1, "sandbox.name", parameter).as<EntityId>();
  const std::string_view name = Context::of(state).world.roster().nameOf(id);
  name.empty() ? lua_pushnil(state) : pushString(state, name);
  return 1;
}

/// The table that a mod's file returned, even where `require` would give the game's class of that name.
int scriptNamed(lua_State* state) {
  const Sources& sources = Context::of(state).sources;
  const std::string_view name = checkString(state, 1);
  const Source* caller = sources.findFile(runningPlace(state).file);
  const Source* source = sources.findModule(name, caller != nullptr ? caller->mod : nullptr, Side::Test);
  if (source == nullptr)
    throw Error(concat("there is no script ", quote(name), ".", sources.adviseOnModule(name, Side::Test)));
  pushModuleForTest(state, *source);
  return 1;
}

int endAllScripts(lua_State* state) {
  endScripts(Context::of(state));
  return 0;
}

int missing(lua_State* state) {
  const std::string_view key = stringAt(state, 2);
  const sim::Call* call = sim::findCall(key);
  if (call != nullptr && call->group != sim::CallGroup::World) {
    warn(state, Warning::UnknownKey,
         concat("sandbox has only the world's calls. Write ", sim::nameOf(call->group), ":", call->name,
                "(...)."));
  } else {
    luaL_checktype(state, 1, LUA_TTABLE);
    warnOfMisspelling(state, "sandbox", key, namesIn(state, 1));
  }
  return 0;
}

/// Adds a function to `sandbox`. The stack holds that table and then the C function, or the call's index, to
/// run.
void add(lua_State* state, std::string_view name) {
  lua_pushvalue(state, -2);
  lua_pushcclosure(state, served<useSandbox>, 2);
  setField(state, name);
}

}  // namespace

void openSandbox(lua_State* state) {
  lua_newtable(state);
  for (const sim::Call& call : sim::calls()) {
    if (call.group != sim::CallGroup::World) continue;
    lua_pushinteger(state, call.index);
    add(state, call.name);
  }
  for (const luaL_Reg& function : Functions{{"entity", entityNamed},
                                            {"name", nameOfEntity},
                                            {"on", listenToWorld},
                                            {"provide", provideStandIn},
                                            {"emit", emitGameEvent},
                                            {"script", scriptNamed},
                                            {"endScripts", endAllScripts}}) {
    lua_pushcfunction(state, function.func);
    add(state, function.name);
  }
  lua_newtable(state);
  setFunctions(state, {{"__index", served<missing>}});
  lua_setmetatable(state, -2);
  lua_setglobal(state, "sandbox");
}

}  // namespace aggroscope::lua
