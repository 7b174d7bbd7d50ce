#include <array>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/error.hpp"
#include "api/api.hpp"
#include "api/stand_ins.hpp"
#include "hints.hpp"
#include "library/library.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

constexpr std::array<std::string_view, 1> kIdFields{"Value"};
constexpr std::array<std::string_view, 3> kVectorFields{"X", "Y", "Z"};

EntityId numberAsId(lua_State* state, int index) {
  int isInteger = 0;
  const lua_Integer number = lua_tointegerx(state, index, &isInteger);
  if (isInteger != 0 && lua_type(state, index) == LUA_TNUMBER) return static_cast<EntityId>(number);
  throw Error(concat("an id's Value must be an integer, not ", describeValue(state, index), "."));
}

int newId(lua_State* state) {
  Box box;
  if (!lua_isnone(state, 1)) {
    box.id = numberAsId(state, 1);
    warn(state, Warning::GameWouldRefuse,
         "inzoi.FB1EntityId takes no argument. Write: local id = inzoi.FB1EntityId(); id.Value = number");
  }
  pushBox(state, box);
  return 1;
}

int readId(lua_State* state) {
  const std::string_view key = stringAt(state, 2);
  if (key == kIdFields[0]) {
    lua_pushinteger(state, toNumber(boxAt(state, 1)->id));
    return 1;
  }
  if (nameMeantBy(key, kIdFields).empty()) {
    warn(state, Warning::NotSimulated,
         concat("an FB1EntityId has no ", quote(key), " here, only Value, which is -1 for the invalid id. ",
                "For its entity, write inzoi.getB2Manager(\"FB2EntityManager\"):FindCharacter(id)."));
  }
  warnOfMisspelling(state, "an FB1EntityId", key, kIdFields);
  return 0;
}

int writeId(lua_State* state) {
  Box& box = *boxAt(state, 1);
  if (box.readOnly) refuseWrite(box);
  if (stringAt(state, 2) != kIdFields[0]) {
    throw Error("an FB1EntityId holds only its Value. Keep your own data in a table keyed by id.Value.");
  }
  box.id = numberAsId(state, 3);
  return 0;
}

int showId(lua_State* state) {
  pushString(state, std::to_string(toNumber(boxAt(state, 1)->id)));
  return 1;
}

int concatenateId(lua_State* state) {
  warn(state, Warning::GameWouldRefuse,
       "an entity id cannot be joined with \"..\". Write id.Value or tostring(id).");
  pushText(state, 1);
  pushText(state, 2);
  lua_concat(state, 2);
  return 1;
}

int equalIdsOrVectors(lua_State* state) {
  const Box& a = *boxAt(state, 1);
  const Box& b = *boxAt(state, 2);
  lua_pushboolean(state, static_cast<int>(a.kind == b.kind && a.id == b.id && a.vector == b.vector));
  return 1;
}

int newVector(lua_State* state) {
  const Vec3 vector{luaL_optnumber(state, 1, 0), luaL_optnumber(state, 2, 0), luaL_optnumber(state, 3, 0)};
  pushBox(state, {.kind = BoxKind::Vector, .vector = vector});
  return 1;
}

double* findAxis(Vec3& vector, std::string_view key) {
  return key == "X" ? &vector.x : key == "Y" ? &vector.y : key == "Z" ? &vector.z : nullptr;
}

int readVector(lua_State* state) {
  const std::string_view key = stringAt(state, 2);
  if (const double* axis = findAxis(boxAt(state, 1)->vector, key)) {
    lua_pushnumber(state, *axis);
    return 1;
  }
  if (key.size() > 1) {
    return answerMissingMember(state, "FVector", key);
  }
  warnOfMisspelling(state, "an FVector", key, kVectorFields);
  return 0;
}

int writeVector(lua_State* state) {
  Box& box = *boxAt(state, 1);
  if (box.readOnly) refuseWrite(box);
  double* axis = findAxis(box.vector, stringAt(state, 2));
  if (axis == nullptr || lua_type(state, 3) != LUA_TNUMBER)
    throw Error("an FVector holds the numbers X, Y and Z.");
  *axis = lua_tonumber(state, 3);
  return 0;
}

int showVector(lua_State* state) {
  const Vec3& vector = boxAt(state, 1)->vector;
  pushString(state, concat("X=", vector.x, " Y=", vector.y, " Z=", vector.z));
  return 1;
}

}  // namespace

void openIdsAndVectors(lua_State* state) {
  defineBox(state, BoxKind::Id,
            {{"__index", served<readId>},
             {"__newindex", served<writeId>},
             {"__eq", served<equalIdsOrVectors>},
             {"__concat", served<concatenateId>},
             {"__tostring", served<showId>}});
  setFunctions(state, {{"FB1EntityId", served<newId>}});

  defineBox(state, BoxKind::Vector,
            {{"__index", served<readVector>},
             {"__newindex", served<writeVector>},
             {"__eq", served<equalIdsOrVectors>},
             {"__tostring", served<showVector>}});
  lua_newtable(state);
  setFunctions(state, {{"FVector", served<newVector>}});
  guardNamespace(state, "UE");
  lua_setglobal(state, "UE");
}

}  // namespace aggroscope::lua
