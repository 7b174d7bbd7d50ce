#include <algorithm>
#include <array>

#include "aggroscope/sim/descriptions.hpp"
#include "api/copies.hpp"
#include "api/values.hpp"
#include "context.hpp"

namespace aggroscope::lua {
namespace {

bool belongsToGame(const Enumerator& enumerator) {
  return std::any_of(gameEnums().begin(), gameEnums().end(), [&](const sim::Type* type) {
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

}  // namespace

std::span<const sim::Type* const> gameEnums() {
  static const std::array types{&sim::typeOf<pseudo::Level>(), &sim::typeOf<pseudo::EntityState>(),
                                &sim::typeOf<pseudo::TaskType>(), &sim::typeOf<aggro::Disposition>()};
  return types;
}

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

}  // namespace aggroscope::lua
