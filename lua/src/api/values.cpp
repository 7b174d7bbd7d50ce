// Values on their way from the world to Lua, and back.

#include "api/values.hpp"
#include <algorithm>
#include <array>
#include <map>
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/error.hpp"
#include "aggroscope/scenario/encoding.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "api/copies.hpp"
#include "context.hpp"
#include "library/library.hpp"

namespace aggroscope::lua {
namespace {

bool belongsToGame(const Enumerator& enumerator) {
  static const std::array types{&sim::typeOf<pseudo::Level>(), &sim::typeOf<pseudo::EntityState>(),
                                &sim::typeOf<pseudo::TaskType>(), &sim::typeOf<aggro::Disposition>()};
  return std::any_of(types.begin(), types.end(), [&](const sim::Type* type) {
    return std::find(type->enumerators.begin(), type->enumerators.end(), enumerator) !=
           type->enumerators.end();
  });
}

class Pusher {
 public:
  explicit Pusher(lua_State* state) : state_(state) {}

  void operator()(std::monostate /*null*/) const { lua_pushnil(state_); }
  void operator()(bool flag) const { lua_pushboolean(state_, static_cast<int>(flag)); }
  void operator()(std::int64_t integer) const { lua_pushinteger(state_, integer); }
  void operator()(double number) const { lua_pushnumber(state_, number); }
  void operator()(const std::string& text) const { pushString(state_, text); }
  void operator()(EntityId id) const { pushBox(state_, {.id = id}); }
  void operator()(Vec2 point) const { pushBox(state_, {.kind = BoxKind::Vector, .vector = toVec3(point)}); }

  void operator()(const Enumerator& enumerator) const {
    belongsToGame(enumerator) ? lua_pushinteger(state_, enumerator.number)
                              : pushString(state_, enumerator.name);
  }

  void operator()(const Value::List& list) const {
    pushSequence(state_, list.size(), [&](std::size_t index) { pushValue(state_, list[index]); });
  }

  void operator()(const Value::Object& object) const {
    beginTable(object.size());
    for (const Value::Member& member : object) add(member.key, member.value);
  }

  void operator()(const Value::EntityMap& map) const {
    beginTable(map.size());
    const sim::Roster& roster = Context::of(state_).world.roster();
    for (const Value::EntityMember& member : map) add(roster.label(member.key), member.value);
  }

 private:
  void beginTable(std::size_t size) const {
    spend(state_, static_cast<std::int64_t>(size));
    luaL_checkstack(state_, LUA_MINSTACK, nullptr);
    lua_createtable(state_, 0, static_cast<int>(size));
  }

  void add(std::string_view key, const Value& value) const {
    pushValue(state_, value);
    setField(state_, key);
  }

  lua_State* state_;
};

/// The copy is outside Lua's heap, and one table may occur in another many times over. So copying is charged
/// to the instruction budget, which bounds its size.
constexpr std::int64_t kCostOfValue = 8;
constexpr std::size_t kBytesPerInstruction = 8;

Value read(lua_State* state, int index, std::size_t depth);

Value pop(lua_State* state, std::size_t depth) {
  Value value = read(state, lua_gettop(state), depth + 1);
  lua_pop(state, 1);
  return value;
}

std::string readText(lua_State* state, int index) {
  std::string text(pushText(state, index));
  lua_pop(state, 1);
  spend(state, static_cast<std::int64_t>(text.size() / kBytesPerInstruction));
  return text;
}

/// Writes each byte outside ASCII as Lua would, such as `\255`. JSON would turn all of them into one
/// character.
std::string withBytesEscaped(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) {
    const int code = static_cast<unsigned char>(byte);
    text += code < 0x80 ? std::string(1, byte) : concat('\\', code);
  }
  return text;
}

/// A table's members in order of key. Different keys can have the same text, as 1 and "1" do. The string
/// keeps its text then, and the others are written as `[1]`, `[1] 2` and so on.
Value readObject(lua_State* state, int index, std::size_t depth) {
  std::map<std::string, Value> members;
  Value::Object otherKeys;
  for (lua_pushnil(state); lua_next(state, index) != 0;) {
    const bool isString = lua_type(state, -2) == LUA_TSTRING;
    Value::Member member{readText(state, -2), pop(state, depth)};
    const bool isText = scenario::isUtf8(member.key);
    if (isString && isText) {
      members.emplace(std::move(member.key), std::move(member.value));
    } else {
      if (!isText) member.key = withBytesEscaped(member.key);
      otherKeys.push_back(std::move(member));
    }
  }
  std::map<std::string, int> clashes;
  for (Value::Member& member : otherKeys) {
    std::string key = member.key;
    while (members.contains(key)) {
      const int count = ++clashes[member.key];
      key = concat('[', member.key, ']', count > 1 ? concat(' ', count) : "");
    }
    members.emplace(std::move(key), std::move(member.value));
  }
  Value::Object object;
  for (auto& [key, value] : members) object.push_back({key, std::move(value)});
  return object;
}

/// A list if its keys are 1 to n, else an object in order of key.
Value readTable(lua_State* state, int index, std::size_t depth) {
  const lua_Unsigned length = lua_rawlen(state, index);
  lua_Unsigned count = 0;
  bool isList = true;
  for (lua_pushnil(state); lua_next(state, index) != 0; lua_pop(state, 1), ++count) {
    isList = isList && lua_isinteger(state, -2) != 0 &&
             static_cast<lua_Unsigned>(lua_tointeger(state, -2)) - 1 < length;
  }
  if (isList && count == length) {
    Value::List list;
    for (lua_Unsigned position = 1; position <= length; ++position) {
      lua_rawgeti(state, index, static_cast<lua_Integer>(position));
      list.push_back(pop(state, depth));
    }
    return list;
  }
  return readObject(state, index, depth);
}

Value readCopy(lua_State* state, int index, const Box& box, std::size_t depth) {
  Value::List members;
  for (lua_Integer position = 1, count = memberCount(state, index); position <= count; ++position) {
    pushMember(state, index, position);
    members.push_back(pop(state, depth));
  }
  if (box.kind == BoxKind::Array) return members;
  if (box.kind == BoxKind::Record) {
    Value::Object record;
    for (Value& member : members)
      record.push_back({std::string(box.type->fields[record.size()].name), std::move(member)});
    return record;
  }
  // A map becomes what `GetProperty` gives. One whose keys are records becomes a list, in which each row has
  // the fields of a key and of its value.
  Value::EntityMap byEntity;
  Value::List joined;
  for (std::size_t at = 0; at < members.size(); at += 2) {
    if (const EntityId* id = members[at].as<EntityId>()) {
      byEntity.push_back({*id, std::move(members[at + 1])});
    } else {
      Value::Object& row = *joined.emplace_back(std::move(members[at])).as<Value::Object>();
      for (Value::Member& member : *members[at + 1].as<Value::Object>()) row.push_back(std::move(member));
    }
  }
  return box.type->kind == sim::Kind::Entity ? Value(std::move(byEntity)) : Value(std::move(joined));
}

Value readBox(lua_State* state, int index, std::size_t depth) {
  const Box& box = *boxAt(state, index);
  if (box.kind == BoxKind::Id || box.kind == BoxKind::Entity) return box.id;
  if (box.kind == BoxKind::Vector) return toVec2(box.vector);
  return box.kind == BoxKind::Manager ? Value(typeName(box)) : readCopy(state, index, box, depth);
}

Value read(lua_State* state, int index, std::size_t depth) {
  if (depth >= limits::kNesting) {
    throw Error(
        concat("a table that holds itself, or is nested ", limits::kNesting, " deep, cannot be passed on."));
  }
  spend(state, kCostOfValue);
  luaL_checkstack(state, LUA_MINSTACK, nullptr);
  switch (lua_type(state, index)) {
    case LUA_TNONE:
    case LUA_TNIL:
      return {};
    case LUA_TBOOLEAN:
      return lua_toboolean(state, index) != 0;
    case LUA_TNUMBER:
      return lua_isinteger(state, index) != 0 ? Value(lua_tointeger(state, index))
                                              : Value(lua_tonumber(state, index));
    case LUA_TTABLE:
      return readTable(state, index, depth);
    case LUA_TUSERDATA:
      return readBox(state, index, depth);
    default:
      return readText(state, index);
  }
}

}  // namespace

void pushValue(lua_State* state, const Value& value) { std::visit(Pusher(state), value.variant()); }

void pushGameValue(lua_State* state, const Value& value, const sim::Type& type) {
  if (value.isNull()) return lua_pushnil(state);
  switch (type.kind) {
    case sim::Kind::Optional:
      return pushGameValue(state, value, *type.element);
    case sim::Kind::List:
      return pushList(state, *value.as<Value::List>(), *type.element);
    case sim::Kind::EntityMap:
      return pushMap(state, *value.as<Value::EntityMap>(), *type.element);
    case sim::Kind::Record:
      return pushRecord(state, value, type);
    case sim::Kind::Entity:
      return pushBox(state, {.kind = type.name == kEntityObject ? BoxKind::Entity : BoxKind::Id,
                             .id = *value.as<EntityId>()});
    default:
      return pushValue(state, value);
  }
}

Value readValue(lua_State* state, int index) { return read(state, lua_absindex(state, index), 0); }

}  // namespace aggroscope::lua
