// The table `inzoi`, and what a script gets when it asks for a name that is not there.

#include "aggroscope/base/detail/text.hpp"
#include "api/api.hpp"
#include "api/checks.hpp"
#include "api/game_names.hpp"
#include "api/stand_ins.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

/// Where the registry keeps `inzoi`, whatever a script does to the global.
constexpr const char* kInzoi = "inzoi";

std::vector<std::string_view> namesInSelf(lua_State* state) {
  luaL_checktype(state, 1, LUA_TTABLE);
  return namesIn(state, 1);
}

/// Sets the `__index` of the table on top of the stack. The function finds the table's name in its upvalue.
void setFallback(lua_State* state, lua_CFunction fallback, std::string_view name) {
  lua_createtable(state, 0, 1);
  pushString(state, name);
  lua_pushcclosure(state, fallback, 1);
  setField(state, "__index");
  lua_setmetatable(state, -2);
}

int missingMember(lua_State* state) {
  return answerMissingMember(state, stringAt(state, lua_upvalueindex(1)), stringAt(state, 2),
                             namesInSelf(state));
}

int missingEnumerator(lua_State* state) {
  const std::string_view type = stringAt(state, lua_upvalueindex(1));
  const std::string_view name = stringAt(state, 2);
  if (!name.empty()) isLacking(state, {}, concat(type, '.', name), apiOf(state).checkMember(type, name));
  return 0;
}

int missingGlobal(lua_State* state) {
  const std::string_view name = stringAt(state, 2);
  if (pushProvided(state, name)) return 1;
  if (!scenario::looksLikeGameType(name)) return 0;
  lua_getfield(state, LUA_REGISTRYINDEX, kInzoi);
  lua_pushvalue(state, 2);
  if (lua_rawget(state, -2) == LUA_TNIL && findGameEnum(name) == nullptr)
    return answerMissingClass(state, name);
  warn(state, Warning::UnknownKey, concat("there is no global ", name, ". Write inzoi.", name, "."));
  return 0;
}

/// Some enums have hundreds of values, and every keyframe would hold them. So each is made when it is first
/// used.
int addEnum(lua_State* state, const GameEnum& type) {
  luaL_checktype(state, 1, LUA_TTABLE);
  lua_createtable(state, 0, static_cast<int>(type.values.size()));
  for (const Enumerator& enumerator : type.values) {
    lua_pushinteger(state, enumerator.number);
    setField(state, enumerator.name);
  }
  setFallback(state, served<missingEnumerator>, type.name);
  lua_pushvalue(state, 2);
  lua_pushvalue(state, -2);
  lua_rawset(state, 1);
  return 1;
}

int returnUpvalue(lua_State* state) {
  lua_pushvalue(state, lua_upvalueindex(1));
  return 1;
}

/// Replaces a manager's stand-in, on top of the stack, by its class: the same members, and a `Get`.
void wrapAsClass(lua_State* state) {
  const int standIn = lua_gettop(state);
  lua_newtable(state);
  lua_pushvalue(state, standIn);
  lua_pushcclosure(state, served<returnUpvalue>, 1);
  setField(state, "Get");
  lua_newtable(state);
  for (const char* metamethod : {"__index", "__newindex"}) {
    lua_pushvalue(state, standIn);
    setField(state, metamethod);
  }
  lua_setmetatable(state, -2);
}

int missingInInzoi(lua_State* state) {
  const std::string_view name = stringAt(state, 2);
  if (const std::string_view gameName = gameNameOf(name); gameName != name) {
    warn(state, complainOfOurName(name, gameName));
    pushString(state, gameName);
    lua_gettable(state, 1);
    return 1;
  }
  if (!pushProvided(state, name)) {
    if (const GameEnum* type = findGameEnum(name)) return addEnum(state, *type);
    if (!looksLikeGameMember(name)) return missingMember(state);
    if (pushProvidedMember(state, kInzoi, name)) return 1;
    answerMissingClass(state, name);
  }
  if (lua_istable(state, -1) && !name.starts_with('E') &&
      (name.ends_with("Manager") || name.ends_with("System")))
    wrapAsClass(state);
  return 1;
}

}  // namespace

void guardNamespace(lua_State* state, std::string_view name) {
  setFallback(state, served<missingMember>, name);
}

void openGameApi(lua_State* state) {
  lua_pushglobaltable(state);
  setFallback(state, served<missingGlobal>, "_G");

  lua_newtable(state);
  for (const auto open : {openIdsAndVectors, openCopies, openManagers, openEntities, openTime, openEvents,
                          openCommands, openSandbox}) {
    open(state);
  }
  setFallback(state, served<missingInInzoi>, kInzoi);
  for (const char* name : {"inzoi", "INZOI"}) {
    lua_pushvalue(state, -1);
    lua_setglobal(state, name);
  }
  lua_setfield(state, LUA_REGISTRYINDEX, kInzoi);
  lua_pop(state, 1);
}

}  // namespace aggroscope::lua
