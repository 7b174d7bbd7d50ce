// Making a call of the world's table of calls with arguments from Lua.

#include <array>
#include "aggroscope/analysis/findings.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/error.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/plain.hpp"
#include "api/checks.hpp"
#include "api/copies.hpp"
#include "api/game_names.hpp"
#include "api/values.hpp"
#include "context.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

/// One argument on its way into the game's API.
class Argument {
 public:
  Argument(lua_State* state, int index, std::string_view owner, const sim::Field& field)
      : state_(state), index_(index), luaType_(lua_type(state, index)), owner_(owner), field_(field) {}

  [[nodiscard]] Value read(const sim::Type& type) const {
    switch (type.kind) {
      case sim::Kind::Entity:
        return type.name == kEntityObject ? readEntity() : readId();
      case sim::Kind::Integer:
      case sim::Kind::Number:
        return readNumber();
      case sim::Kind::Text:
        if (luaType_ != LUA_TSTRING) refuse("a string");
        return stringAt(state_, index_);
      case sim::Kind::Boolean:
        if (luaType_ != LUA_TBOOLEAN) refuse("true or false");
        return lua_toboolean(state_, index_) != 0;
      case sim::Kind::Enum:
        return readEnum(type);
      case sim::Kind::Record:
        return readRecord(type);
      default:
        return readValue(state_, index_);
    }
  }

 private:
  [[nodiscard]] std::string subject() const { return concat(owner_, "'s ", field_.name, " must be "); }

  [[noreturn]] void refuse(std::string_view wanted) const {
    const bool shifted = boxAt(state_, index_, BoxKind::Manager) != nullptr;
    throw Error(concat(
        subject(), wanted, ", but got ", describeValue(state_, index_), ".",
        shifted ? " If this is in an override, the parameter that takes the manager is missing." : ""));
  }

  /// Warns of a value that only we accept. The text names only its type, so that a line is warned of once.
  void tolerate(std::string_view wanted, std::string_view advice) const {
    const Box* box = boxAt(state_, index_);
    const std::string found =
        box != nullptr ? describeValue(state_, index_) : concat("a ", lua_typename(state_, luaType_));
    warn(state_, Warning::GameWouldRefuse,
         concat("in the game, ", subject(), wanted, ", not ", found, ". ", advice));
  }

  [[nodiscard]] EntityId fromNumberOrName(std::string_view wanted) const {
    if (luaType_ == LUA_TSTRING) {
      const sim::Roster& roster = Context::of(state_).world.roster();
      const EntityId id = roster.find(trim(stringAt(state_, index_)));
      if (id != EntityId::Invalid) return id;
      throw Error(concat(subject(), wanted, ". ", roster.complainOf(stringAt(state_, index_))));
    }
    int isInteger = 0;
    const lua_Integer number = lua_tointegerx(state_, index_, &isInteger);
    if (isInteger == 0) refuse(wanted);
    return static_cast<EntityId>(number);
  }

  [[nodiscard]] EntityId readId() const {
    constexpr std::string_view kWanted = "an FB1EntityId";
    if (const Box* box = boxAt(state_, index_, BoxKind::Id)) return box->id;
    if (const Box* entity = boxAt(state_, index_, BoxKind::Entity)) {
      tolerate(kWanted, "Write entity:GetEntityId().");
      return entity->id;
    }
    const EntityId id = fromNumberOrName(kWanted);
    tolerate(kWanted, "Pass the id itself, or make one: local id = inzoi.FB1EntityId(); id.Value = number");
    return id;
  }

  [[nodiscard]] EntityId readEntity() const {
    constexpr std::string_view kWanted = "an FB2Entity";
    if (const Box* entity = boxAt(state_, index_, BoxKind::Entity)) return entity->id;
    const Box* box = boxAt(state_, index_, BoxKind::Id);
    const EntityId id = box != nullptr ? box->id : fromNumberOrName(kWanted);
    tolerate(kWanted, "Write inzoi.getB2Manager(\"FB2EntityManager\"):FindCharacter(id).");
    return id;
  }

  [[nodiscard]] Value readNumber() const {
    if (lua_isinteger(state_, index_) != 0) return lua_tointeger(state_, index_);
    if (lua_isnumber(state_, index_) == 0) refuse("a number");
    if (luaType_ == LUA_TSTRING) tolerate("a number", "Convert it with tonumber.");
    return lua_tonumber(state_, index_);
  }

  [[nodiscard]] Value readEnum(const sim::Type& type) const {
    const bool byName = luaType_ == LUA_TSTRING;
    const std::string_view name = gameNameOf(type.name);
    for (const Enumerator& value : type.enumerators) {
      if (luaType_ == LUA_TNUMBER && lua_tonumber(state_, index_) == value.number) return value.number;
      if (byName && equalsIgnoringCase(stringAt(state_, index_), value.name)) {
        tolerate("an integer", concat("Write inzoi.", name, ".", value.name, "."));
        return value.number;
      }
    }
    refuse(concat("a value of inzoi.", name, ", such as inzoi.", name, ".", type.enumerators.back().name));
  }

  [[nodiscard]] Value readRecord(const sim::Type& type) const {
    const Box* box = boxAt(state_, index_, BoxKind::Record);
    if (box != nullptr && box->type == &type) return readValue(state_, index_);
    const std::string wanted = concat("an ", type.name);
    if (luaType_ != LUA_TTABLE) refuse(wanted);
    tolerate(wanted, concat("Make one with inzoi.", type.name, "() and set its fields."));
    return readValue(state_, index_);
  }

  lua_State* state_;
  int index_;
  int luaType_;
  std::string_view owner_;
  const sim::Field& field_;
};

constexpr std::size_t kMaxParameters = 6;

/// A reason that no row has is refused, or matches nothing, without any other sign.
void checkReason(lua_State* state, const sim::Call& call, const Value& argument) {
  Context& context = Context::of(state);
  const std::string_view reason = trim(*argument.as<std::string>());
  const Table<aggro::Reason>& reasons = context.world.aggro().reasons();
  if (isNone(reason) || reasons.find(reason) != nullptr) return;
  noteFinding(context, "dangling-id", runningPlace(state),
              concat(call.name, " is given the reason ", quote(reason), ", which no row of Aggro has.",
                     reasons.suggest(reason)));
}

/// A test that finds no event must not pass on a filter that could never have found one.
void refuseVacuousFilter(const sim::Call& call, const Value& filter, const Value& result,
                         const sim::World& world) {
  if (!analysis::foundNoEvent(call.name, result)) return;
  const std::string why = analysis::whyNoEventMatches(filter, world);
  if (!why.empty()) throw Error("The filter can never match: " + why);
}

/// `read(index, parameter)` gives one argument.
template <class Read>
Value invoke(lua_State* state, const sim::Call& call, Read read) {
  std::array<Value, kMaxParameters> arguments;
  std::size_t count = 0;
  for (const sim::Field& parameter : call.parameters) {
    const int index = static_cast<int>(count) + 1;
    if (!parameter.rules.required && lua_isnoneornil(state, index)) break;
    arguments.at(count++) = read(index, parameter);
  }
  try {
    sim::World& world = Context::of(state).world;
    Value result = sim::invoke(world, call, {arguments.data(), count});
    refuseVacuousFilter(call, arguments.front(), result, world);
    return result;
  } catch (const Error& error) {
    const std::string_view message = error.what();
    throw Error(message.find(call.name) == std::string_view::npos ? concat(call.name, ": ", message)
                                                                  : error.what());
  }
}

}  // namespace

Value readGameValue(lua_State* state, int index, std::string_view owner, const sim::Field& field) {
  return Argument(state, index, owner, field).read(*field.type);
}

int callAsGame(lua_State* state, const sim::Call& call) {
  if (lua_gettop(state) != std::ssize(call.parameters))
    checkArguments(state, sim::nameOf(call.group), call.name);
  const Value result = invoke(state, call, [&](int index, const sim::Field& parameter) {
    Value argument = readGameValue(state, index, call.name, parameter);
    if (parameter.rules.names == "Aggro") checkReason(state, call, argument);
    return argument;
  });
  if (call.result->kind == sim::Kind::Nothing) return 0;
  // Out-parameters come back as further results (L12).
  if (call.result->kind == sim::Kind::Record && call.result == &sim::typeOf<pseudo::RestoreResult>()) {
    for (const Value::Member& member : *result.as<Value::Object>()) pushValue(state, member.value);
    return static_cast<int>(call.result->fields.size());
  }
  pushGameValue(state, result, *call.result);
  return 1;
}

int callAsSandbox(lua_State* state, const sim::Call& call) {
  const Value result = invoke(state, call, [&](int index, const sim::Field& parameter) -> Value {
    Value value = readValue(state, index);
    if (const Value::List* list = value.as<Value::List>(); list != nullptr && list->empty())
      return Value::Object();
    // A filter is matched against events in their JSON form.
    if (parameter.type->kind != sim::Kind::Any) return value;
    return sim::toPlain(std::move(value), &Context::of(state).world.roster());
  });
  if (call.result->kind == sim::Kind::Nothing) return 0;
  pushValue(state, result);
  return 1;
}

}  // namespace aggroscope::lua
