#include "aggroscope/base/error.hpp"
#include "aggroscope/base/text.hpp"
#include "api/api.hpp"
#include "api/calls.hpp"
#include "api/values.hpp"
#include "context.hpp"
#include "mods/overrides.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

/// The registry's table of managers by name, stand-ins included.
constexpr const char* kManagersByName = "managers";

constexpr bool isInCallTable(Manager manager) { return manager <= Manager::PseudoSimulation; }
constexpr sim::CallGroup groupOf(Manager manager) { return static_cast<sim::CallGroup>(manager); }

const sim::Property* findProperty(Manager manager, std::string_view name) {
  const sim::Property* property = isInCallTable(manager) ? sim::findProperty(name) : nullptr;
  return property != nullptr && property->group == groupOf(manager) && property->name == name ? property
                                                                                              : nullptr;
}

const sim::Call* findFunction(Manager manager, std::string_view name) {
  const sim::Call* call = isInCallTable(manager) ? sim::findCall(name) : nullptr;
  return call != nullptr && call->group == groupOf(manager) && call->name == name ? call : nullptr;
}

int callFunction(lua_State* state) {
  const sim::Call& call = sim::calls()[ownNumber(state)];
  takeManager(state, static_cast<Manager>(call.group), call.name, call.traits.isStatic);
  if (call.traits.beside) {
    warn(state, Warning::GameWouldRefuse,
         concat("the game's ", sim::nameOf(call.group), " does not offer ", call.name,
                " to Lua. Go through GetEntries or ActiveAggros."));
  }
  return callAsGame(state, call);
}

int upvalue(lua_State* state) {
  lua_pushvalue(state, lua_upvalueindex(1));
  return 1;
}

/// Gives the table on top of the stack a `Get` that returns the value at `index`.
void addGet(lua_State* state, int index) {
  lua_pushvalue(state, index);
  lua_pushcclosure(state, served<upvalue>, 1);
  setField(state, "Get");
}

void warnOfMissingMember(lua_State* state, Manager manager, std::string_view key) {
  lua_getiuservalue(state, 1, 1);
  std::vector<std::string_view> known = namesIn(state, -1);
  if (!isInCallTable(manager)) return warnOfMissingPart(state, concat(nameOf(manager), "."), key, known);
  for (const sim::Property& property : sim::properties()) {
    if (property.group == groupOf(manager)) known.push_back(property.name);
  }
  warnOfMisspelling(state, nameOf(manager), key, known);
}

int readMember(lua_State* state) {
  lua_getiuservalue(state, 1, 1);
  lua_pushvalue(state, 2);
  if (lua_rawget(state, -2) != LUA_TNIL) return 1;

  const Manager manager = boxAt(state, 1)->manager;
  const std::string_view key = stringAt(state, 2);
  if (const sim::Property* property = findProperty(manager, key)) {
    pushGameValue(state, property->get(Context::of(state).world), *property->type);
    return 1;
  }
  if (key.starts_with(kOverridePrefix)) {
    const sim::Call* point = findFunction(manager, key.substr(kOverridePrefix.size()));
    return point != nullptr ? pushGlobalOverride(state, *point) : 0;
  }
  warnOfMissingMember(state, manager, key);
  return 0;
}

/// Besides overrides, a script may keep fields of its own on a manager.
int writeMember(lua_State* state) {
  const Manager manager = boxAt(state, 1)->manager;
  const std::string_view key = stringAt(state, 2);
  if (findProperty(manager, key) != nullptr) {
    throw Error(
        concat(nameOf(manager), ".", key, " is read-only. Change it through the manager's functions."));
  }
  if (const sim::Call* call = findFunction(manager, key)) {
    throw Error(call->isOverridePoint()
                    ? concat(key, " cannot be assigned to. Write ", nameOf(manager), ".Override_", key,
                             " = function...")
                    : concat(key, " cannot be replaced: the game has no override point for it."));
  }
  if (looksLikeOverride(key)) {
    if (!isInCallTable(manager)) {
      warn(state, Warning::NotSimulated,
           concat("the override points of ", nameOf(manager), " are not simulated, so ", quote(key),
                  " never runs."));
    } else if (assignOverride(state, groupOf(manager), key, 3)) {
      return 0;
    }
  }
  lua_getiuservalue(state, 1, 1);
  lua_insert(state, 2);
  lua_rawset(state, 2);
  return 0;
}

int showManager(lua_State* state) {
  pushString(state, typeName(*boxAt(state, 1)));
  return 1;
}

int getManager(lua_State* state) {
  const std::string_view name = checkString(state, 1);
  if (pushManagerNamed(state, name)) return 1;
  lua_getfield(state, LUA_REGISTRYINDEX, kManagersByName);
  warnOfMissingPart(state, "", name, namesIn(state, -1));
  lua_pushnil(state);
  return 1;
}

/// Pops a manager, to be found by name and as a global.
void publish(lua_State* state, std::string_view name) {
  luaL_getsubtable(state, LUA_REGISTRYINDEX, kManagersByName);
  lua_pushglobaltable(state);
  for (int tables = 0; tables < 2; ++tables) {
    lua_pushvalue(state, tables - 3);
    setField(state, name);
    lua_pop(state, 1);
  }
  lua_pop(state, 1);
}

void makeManager(lua_State* state, Manager manager) {
  lua_newtable(state);
  for (const sim::Call& call : sim::calls()) {
    if (!isInCallTable(manager) || call.group != groupOf(manager)) continue;
    pushNumbered(state, served<callFunction>, call.index);
    setField(state, call.name);
  }
  pushBox(state, {.kind = BoxKind::Manager, .manager = manager});
  lua_getiuservalue(state, -1, 1);
  addGet(state, -2);
  lua_pop(state, 1);
  Context::of(state).managers.at(static_cast<std::size_t>(manager)) = keep(state);

  pushManager(state, manager);
  setField(state, nameOf(manager));
  pushManager(state, manager);
  publish(state, nameOf(manager));
}

}  // namespace

void pushManager(lua_State* state, Manager manager) {
  pushKept(state, Context::of(state).managers[static_cast<std::size_t>(manager)]);
}

bool pushManagerNamed(lua_State* state, std::string_view name) {
  lua_getfield(state, LUA_REGISTRYINDEX, kManagersByName);
  pushString(state, name);
  lua_rawget(state, -2);
  lua_remove(state, -2);
  return !lua_isnil(state, -1);
}

void provideManager(lua_State* state, std::string_view name) {
  // `inzoi.Name` has the stand-in's functions and a `Get`, which leaves the stand-in itself as it was.
  const int standIn = lua_gettop(state);
  lua_getfield(state, LUA_REGISTRYINDEX, kInzoi);
  lua_newtable(state);
  addGet(state, standIn);
  lua_newtable(state);
  lua_pushvalue(state, standIn);
  setField(state, "__index");
  lua_setmetatable(state, -2);
  setField(state, name);
  lua_settop(state, standIn);
  publish(state, name);
}

void addToManager(lua_State* state, Manager manager, Functions functions) {
  pushManager(state, manager);
  lua_getiuservalue(state, -1, 1);
  setFunctions(state, functions);
  lua_pop(state, 2);
}

void takeManager(lua_State* state, Manager manager, std::string_view function, bool isStatic) {
  if (const Box* box = boxAt(state, 1, BoxKind::Manager); box != nullptr && box->manager == manager) {
    lua_remove(state, 1);
  } else if (!isStatic) {
    warn(state, Warning::GameWouldRefuse,
         concat("in the game, ", function,
                " needs its manager first. Call it with a colon: manager:", function, "(...)."));
  }
}

void openManagers(lua_State* state) {
  defineBox(state, BoxKind::Manager,
            {{"__index", served<readMember>},
             {"__newindex", served<writeMember>},
             {"__tostring", served<showManager>}});
  for (std::size_t index = 0; index < kManagerCount; ++index) makeManager(state, static_cast<Manager>(index));
  setFunctions(state, {{"getB2Manager", served<getManager>}, {"getB2Subsystem", served<getManager>}});
}

}  // namespace aggroscope::lua
