// The managers as scripts see them: userdata with functions, properties and override points.

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/error.hpp"
#include "api/api.hpp"
#include "api/checks.hpp"
#include "api/copies.hpp"
#include "api/stand_ins.hpp"
#include "api/values.hpp"
#include "context.hpp"
#include "mods/chase_action.hpp"
#include "mods/overrides.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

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

int getOwnManager(lua_State* state) {
  pushManager(state, static_cast<Manager>(ownNumber(state)));
  return 1;
}

/// In a metamethod: pushes what the key names in the members of the manager at `index`, and returns whether
/// there is such a member.
bool pushOwnMember(lua_State* state, int index) {
  lua_getiuservalue(state, index, 1);
  lua_pushvalue(state, 2);
  return lua_rawget(state, -2) != LUA_TNIL;
}

int answerMissing(lua_State* state, Manager manager, std::string_view key) {
  pushMembersOf(state, manager);
  std::vector<std::string_view> known = namesIn(state, -1);
  if (manager == Manager::ChaseAction)
    known.insert(known.end(), kChaseProperties.begin(), kChaseProperties.end());
  if (!isInCallTable(manager)) return answerMissingMember(state, nameOf(manager), key, known);
  // We have nearly all of this manager, so a script may well be asking for a field of its own.
  const NameCheck check = apiOf(state).checkMember(nameOf(manager), key);
  if (check.result != NameCheck::Result::Misspelt && !mayBeGameMember(nameOf(manager), key)) return 0;
  return answerMissingMember(state, nameOf(manager), key);
}

int readMember(lua_State* state) {
  const Box& box = *boxAt(state, 1);
  const std::string_view key = stringAt(state, 2);
  // A stand-in may replace a function of the managers that we have only in part.
  const bool isPartial = !isInCallTable(box.manager);
  if (isPartial && pushProvidedMember(state, nameOf(box.manager), key)) return 1;
  if (pushOwnMember(state, 1)) return 1;
  if (box.id != EntityId::Invalid) {
    pushManager(state, box.manager);
    if (pushOwnMember(state, -1)) return 1;
  }
  if (const sim::Property* property = findProperty(box.manager, key)) {
    pushProperty(state, *property);
    return 1;
  }
  if (key.starts_with(kOverridePrefix)) return pushGlobalOverride(state, box.manager, key);
  if (!isPartial && pushProvidedMember(state, nameOf(box.manager), key)) return 1;
  // A script may keep fields of its own on a running action. The game's properties start with a capital.
  if (box.id != EntityId::Invalid && !key.empty() && lowerCase(key[0]) == key[0]) return 0;
  return answerMissing(state, box.manager, key);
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
  if (looksLikeOverride(key) && assignOverride(state, manager, key, 3)) return 0;
  if (manager == Manager::ChaseAction &&
      std::count(kChaseProperties.begin(), kChaseProperties.end(), key) != 0)
    warn(state, Warning::NotSimulated, concat("changing a chase action's ", key, " has no effect here."));
  // A stand-in's functions get the manager as `self`, and may change the stand-in's fields through it.
  if (pushProvidedMember(state, nameOf(manager), key) && pushProvided(state, nameOf(manager))) {
    lua_pushvalue(state, 3);
    setField(state, key);
    return 0;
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
  checkArguments(state, "inzoi", "getB2Manager");
  const std::string_view name = checkString(state, 1);
  return pushManagerNamed(state, name) ? 1 : answerMissingClass(state, name);
}

void makeManager(lua_State* state, Manager manager) {
  lua_newtable(state);
  for (const sim::Call& call : sim::calls()) {
    if (!isInCallTable(manager) || call.group != groupOf(manager)) continue;
    pushNumbered(state, served<callFunction>, call.index);
    setField(state, call.name);
  }
  pushNumbered(state, served<getOwnManager>, static_cast<std::size_t>(manager));
  setField(state, "Get");
  pushBox(state, {.kind = BoxKind::Manager, .manager = manager});
  Context::of(state).managers.at(static_cast<std::size_t>(manager)) = keep(state);

  pushManager(state, manager);
  setField(state, nameOf(manager));
  pushManager(state, manager);
  lua_setglobal(state, std::string(nameOf(manager)).c_str());
}

}  // namespace

void pushManager(lua_State* state, Manager manager) {
  pushKept(state, Context::of(state).managers[static_cast<std::size_t>(manager)]);
}

bool pushManagerNamed(lua_State* state, std::string_view name) {
  const auto index = static_cast<std::size_t>(std::find(kManagerNames.begin(), kManagerNames.end(), name) -
                                              kManagerNames.begin());
  if (index == kManagerCount) return false;
  pushManager(state, static_cast<Manager>(index));
  return true;
}

void pushMembersOf(lua_State* state, Manager manager) {
  pushManager(state, manager);
  lua_getiuservalue(state, -1, 1);
  lua_remove(state, -2);
}

void takeManager(lua_State* state, Manager manager, std::string_view function, bool isStatic) {
  if (const Box* box = boxAt(state, 1, BoxKind::Manager); box != nullptr && box->manager == manager) {
    lua_remove(state, 1);
  } else if (!isStatic) {
    warn(state, complainOfDot(function));
  }
  // The simulated managers' calls are many, and `callAsGame` has a quicker way to count their arguments.
  if (!isInCallTable(manager)) checkArguments(state, nameOf(manager), function);
}

void openManagers(lua_State* state) {
  defineBox(state, BoxKind::Manager,
            {{"__index", served<readMember>},
             {"__newindex", served<writeMember>},
             {"__tostring", served<showManager>}});
  for (std::size_t index = 0; index < kManagerCount; ++index) makeManager(state, static_cast<Manager>(index));
  openChaseAction(state);
  setFunctions(state, {{"getB2Manager", served<getManager>}, {"getB2Subsystem", served<getManager>}});
}

}  // namespace aggroscope::lua
