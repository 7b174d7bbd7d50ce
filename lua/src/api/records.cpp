#include <array>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/error.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "api/copies.hpp"
#include "api/values.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

/// The records that a script may make and fill in.
std::array<const sim::Type*, 2> ownRecords() {
  return {&sim::typeOf<pseudo::TaskRequest>(), &sim::typeOf<pseudo::TaskKey>()};
}

std::vector<std::string_view> fieldNames(const sim::Type& type) {
  std::vector<std::string_view> names;
  names.reserve(type.fields.size());
  for (const sim::Field& field : type.fields) names.push_back(field.name);
  return names;
}

/// The position of a field, counted from 1, or 0 if there is none. Unlike in JSON, letter case counts.
lua_Integer positionOf(const sim::Type& type, std::string_view key) {
  for (std::size_t index = 0; index < type.fields.size(); ++index) {
    if (type.fields[index].name == key) return static_cast<lua_Integer>(index) + 1;
  }
  return 0;
}

const sim::Field& fieldAt(const sim::Type& type, lua_Integer position) {
  return type.fields[static_cast<std::size_t>(position) - 1];
}

int readField(lua_State* state) {
  const sim::Type& type = *boxAt(state, 1)->type;
  const std::string_view key = stringAt(state, 2);
  const lua_Integer position = positionOf(type, key);
  if (position == 0) {
    warnOfMisspelling(state, type.name, key, fieldNames(type));
  } else if (fieldAt(type, position).rules.ours) {
    const std::string_view advice = key == "Total"       ? " Add up the Value of each of its Reasons."
                                    : key == "TopReason" ? " Call GetTopReason, or look through its Reasons."
                                                         : " Use it only in files under sandbox/.";
    warn(state, Warning::GameWouldRefuse, concat("in the game, ", type.name, " has no ", key, ".", advice));
  }
  pushMember(state, 1, position);
  return 1;
}

int writeField(lua_State* state) {
  const Box& box = *boxAt(state, 1);
  if (box.readOnly) refuseWrite(box);
  const std::string_view key = stringAt(state, 2);
  const lua_Integer position = positionOf(*box.type, key);
  if (position == 0) {
    throw Error(concat(box.type->name, " has no ", quote(key), ".", didYouMean(key, fieldNames(*box.type))));
  }
  const Value value = readGameValue(state, 3, box.type->name, fieldAt(*box.type, position));
  lua_getiuservalue(state, 1, 1);
  pushValue(state, value);
  lua_rawseti(state, -2, position);
  return 0;
}

int nextField(lua_State* state) {
  const sim::Type& type = *selfBox(state, BoxKind::Record).type;
  const lua_Integer position = positionOf(type, stringAt(state, 2)) + 1;
  if (position > static_cast<lua_Integer>(type.fields.size())) return 0;
  pushString(state, fieldAt(type, position).name);
  pushMember(state, 1, position);
  return 2;
}

int walkFields(lua_State* state) {
  warn(
      state, Warning::GameWouldRefuse,
      concat("pairs walks arrays and maps, but not ", describeValue(state, 1), ". Read its fields by name."));
  lua_pushcfunction(state, served<nextField>);
  lua_pushvalue(state, 1);
  return 2;
}

int newRecord(lua_State* state) {
  const sim::Type& type = *ownRecords().at(ownNumber(state));
  if (!lua_isnone(state, 1)) {
    throw Error(concat("inzoi.", type.name, " takes no arguments. Make it first, then set its fields."));
  }
  pushRecord(state, sim::encode(type, type.create().get()), type, false);
  return 1;
}

}  // namespace

void pushRecord(lua_State* state, const Value& record, const sim::Type& type, bool readOnly) {
  const Value::Object& members = *record.as<Value::Object>();
  pushSequence(state, members.size(), [&](std::size_t index) {
    pushGameValue(state, members[index].value, *type.fields[index].type);
  });
  pushBox(state, {.kind = BoxKind::Record, .readOnly = readOnly, .type = &type});
}

void openRecords(lua_State* state) {
  defineBox(
      state, BoxKind::Record,
      {{"__index", served<readField>}, {"__newindex", served<writeField>}, {"__pairs", served<walkFields>}});
  for (std::size_t index = 0; index < ownRecords().size(); ++index) {
    pushNumbered(state, served<newRecord>, index);
    setField(state, ownRecords().at(index)->name);
  }
}

}  // namespace aggroscope::lua
