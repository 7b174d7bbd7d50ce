#include "aggroscope/base/error.hpp"
#include "aggroscope/base/text.hpp"
#include "api/copies.hpp"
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

  /// The text leaves the value out, so that it is given once for the place.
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
    for (const Enumerator& value : type.enumerators) {
      if (luaType_ == LUA_TNUMBER && lua_tonumber(state_, index_) == value.number) return value.number;
      if (byName && equalsIgnoringCase(stringAt(state_, index_), value.name)) {
        tolerate("an integer", concat("Write inzoi.", type.name, ".", value.name, "."));
        return value.number;
      }
    }
    refuse(concat("a value of inzoi.", type.name, ", such as inzoi.", type.name, ".",
                  type.enumerators.back().name));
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

}  // namespace

Value readGameValue(lua_State* state, int index, std::string_view owner, const sim::Field& field) {
  return Argument(state, index, owner, field).read(*field.type);
}

}  // namespace aggroscope::lua
