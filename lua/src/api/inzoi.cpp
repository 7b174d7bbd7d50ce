#include "aggroscope/base/text.hpp"
#include "api/api.hpp"
#include "api/values.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

std::vector<std::string_view> namesInSelf(lua_State* state) {
  luaL_checktype(state, 1, LUA_TTABLE);
  return namesIn(state, 1);
}

// The `__index` of a table of ours. Its upvalue is the table's name.
int missingPart(lua_State* state) {
  warnOfMissingPart(state, stringAt(state, lua_upvalueindex(1)), stringAt(state, 2), namesInSelf(state));
  return 0;
}

int missingEnumerator(lua_State* state) {
  warnOfMisspelling(state, stringAt(state, lua_upvalueindex(1)), stringAt(state, 2), namesInSelf(state));
  return 0;
}

/// The game's types have names such as FB2SiteManager and EB1Gender.
int missingGlobal(lua_State* state) {
  const std::string_view name = stringAt(state, 2);
  if (name.size() > 3 && std::string_view("FEU").find(name[0]) != std::string_view::npos &&
      (name.substr(1, 2) == "B1" || name.substr(1, 2) == "B2")) {
    lua_getfield(state, LUA_REGISTRYINDEX, kInzoi);
    lua_pushvalue(state, 2);
    if (lua_rawget(state, -2) == LUA_TNIL) {
      warnOfMissingPart(state, "", name, namesIn(state, -2));
    } else {
      warn(state, Warning::UnknownKey, concat("there is no global ", name, ". Write inzoi.", name, "."));
    }
  }
  return 0;
}

void setFallback(lua_State* state, lua_CFunction fallback, std::string_view name) {
  lua_createtable(state, 0, 1);
  pushString(state, name);
  lua_pushcclosure(state, fallback, 1);
  setField(state, "__index");
  lua_setmetatable(state, -2);
}

int executeCommand(lua_State* state) {
  const std::string_view line = trim(checkString(state, 1));
  const std::string message =
      concat("the command ", quote(line.substr(0, line.find(' '))), " is not simulated");
  warn(state, Warning::NotSimulated,
       message +
           ", so this gives false. A file under sandbox/ can replace inzoi.cli.execute with a stand-in.");
  lua_pushboolean(state, 0);
  pushString(state, message);
  return 2;
}

void openCommands(lua_State* state) {
  lua_newtable(state);
  setFunctions(state, {{"execute", served<executeCommand>}});
  guardNamespace(state, "inzoi.cli.");
  setField(state, "cli");
}

void openEnums(lua_State* state) {
  for (const sim::Type* type : gameEnums()) {
    lua_newtable(state);
    for (const Enumerator& enumerator : type->enumerators) {
      lua_pushinteger(state, enumerator.number);
      setField(state, enumerator.name);
    }
    setFallback(state, served<missingEnumerator>, type->name);
    setField(state, type->name);
  }
}

}  // namespace

void guardNamespace(lua_State* state, std::string_view prefix) {
  setFallback(state, served<missingPart>, prefix);
}

void openGameApi(lua_State* state) {
  lua_pushglobaltable(state);
  setFallback(state, served<missingGlobal>, "_G");

  lua_newtable(state);
  for (const auto open : {openIdsAndVectors, openCopies, openManagers, openEntities, openEvents, openCommands,
                          openEnums, openSandbox}) {
    open(state);
  }
  guardNamespace(state, "inzoi.");
  for (const char* name : {"inzoi", "INZOI"}) {
    lua_pushvalue(state, -1);
    lua_setglobal(state, name);
  }
  lua_setfield(state, LUA_REGISTRYINDEX, kInzoi);
  lua_pop(state, 1);
}

}  // namespace aggroscope::lua
