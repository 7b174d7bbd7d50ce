#include "tracing/spelling.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "aggroscope/base/detail/text.hpp"
#include "api/box.hpp"
#include "context.hpp"

namespace aggroscope::lua {
namespace {

constexpr int kDeepest = 5;
constexpr int kMaxValues = 200;
constexpr std::size_t kLongestString = 200;

/// A level holds a table, a key and a value on the stack. Lua guarantees `LUA_MINSTACK` free slots.
static_assert(3 * (kDeepest + 1) < LUA_MINSTACK);

class Speller {
 public:
  explicit Speller(lua_State* state) : state_(state) {}

  std::string spell(int index) {
    --valuesLeft_;
    switch (lua_type(state_, index)) {
      case LUA_TNIL:
        return "nil";
      case LUA_TBOOLEAN:
        return lua_toboolean(state_, index) != 0 ? "true" : "false";
      case LUA_TNUMBER:
        return lua_isinteger(state_, index) != 0 ? concat(lua_tointeger(state_, index))
                                                 : withPoint(spellFloat(lua_tonumber(state_, index)));
      case LUA_TSTRING:
        return quoteJson(shorten(stringAt(state_, index), kLongestString));
      case LUA_TTABLE:
      case LUA_TUSERDATA:
        return spellObject(lua_absindex(state_, index));
      default:
        return luaL_typename(state_, index);
    }
  }

 private:
  static std::string spellFloat(double number) {
    if (std::isfinite(number)) return formatNumber(number);
    return std::isnan(number) ? "nan" : number > 0 ? "inf" : "-inf";
  }

  /// Lua writes a whole float as `2.0`, to tell it from an integer.
  static std::string withPoint(const std::string& number) {
    return number.find_first_not_of("-0123456789") == std::string::npos ? number + ".0" : number;
  }

  static std::string braced(const std::vector<std::string>& items, bool isCut) {
    std::string text;
    for (const std::string& item : items) text += concat(text.empty() ? "" : ", ", item);
    return concat('{', text, !isCut ? "" : text.empty() ? "..." : ", ...", '}');
  }

  std::string pop() {
    std::string text = spell(-1);
    lua_pop(state_, 1);
    return text;
  }

  std::string spellObject(int index) {
    const Box* box = boxAt(state_, index);
    if (box != nullptr && (box->kind == BoxKind::Id || box->kind == BoxKind::Entity)) {
      const sim::World& world = Context::of(state_).world;
      const std::string_view name = world.entities().wasMade(box->id) ? world.roster().nameOf(box->id) : "";
      return concat(name.empty() ? typeName(*box) : name, '#', toNumber(box->id));
    }
    if (box != nullptr && box->kind == BoxKind::Vector)
      return concat('(', spellFloat(box->vector.x), ", ", spellFloat(box->vector.y), ", ",
                    spellFloat(box->vector.z), ')');
    const bool isCopy = box != nullptr && (box->kind == BoxKind::Array || box->kind == BoxKind::Map ||
                                           box->kind == BoxKind::Record);
    if (box != nullptr && !isCopy) return std::string(typeName(*box));

    const void* object = lua_topointer(state_, index);
    if (open_.size() >= kDeepest || std::find(open_.begin(), open_.end(), object) != open_.end())
      return "{...}";
    open_.push_back(object);
    std::string text = isCopy                       ? spellCopy(index, *box)
                       : lua_istable(state_, index) ? spellTable(index)
                                                    : "userdata";
    open_.pop_back();
    return text;
  }

  /// An array, a map or a record of the game's keeps its members in a list: see `api/copies.hpp`.
  std::string spellCopy(int index, const Box& box) {
    lua_getiuservalue(state_, index, 1);
    const std::size_t count = box.kind == BoxKind::Record ? box.type->fields.size()
                                                          : static_cast<std::size_t>(lua_rawlen(state_, -1));
    std::size_t next = 0;
    const auto member = [&] {
      lua_rawgeti(state_, -1, static_cast<lua_Integer>(++next));
      return pop();
    };
    std::vector<std::string> items;
    while (next < count && valuesLeft_ > 0) {
      const std::string key = box.kind == BoxKind::Record ? concat(box.type->fields[next].name, " = ")
                              : box.kind == BoxKind::Map  ? concat('[', member(), "] = ")
                                                          : "";
      items.push_back(key + member());
    }
    lua_pop(state_, 1);
    return braced(items, next < count);
  }

  /// The list part comes first, and then the other members in order of key.
  std::string spellTable(int index) {
    std::vector<std::string> items;
    while (valuesLeft_ > 0) {
      if (lua_rawgeti(state_, index, std::ssize(items) + 1) == LUA_TNIL) {
        lua_pop(state_, 1);
        break;
      }
      items.push_back(pop());
    }
    const std::ptrdiff_t listed = std::ssize(items);
    for (lua_pushnil(state_); lua_next(state_, index) != 0; lua_pop(state_, 1)) {
      const lua_Integer position = lua_isinteger(state_, -2) != 0 ? lua_tointeger(state_, -2) : 0;
      if (position >= 1 && position <= listed) continue;
      if (valuesLeft_ <= 0) {
        lua_pop(state_, 2);
        break;
      }
      const std::string key = spellKey(-2);
      items.push_back(concat(key, " = ", spell(-1)));
    }
    std::sort(items.begin() + listed, items.end());
    return braced(items, valuesLeft_ <= 0);
  }

  std::string spellKey(int index) {
    const std::string_view name = stringAt(state_, index);
    const auto isLetter = [](char c) { return c == '_' || (lowerCase(c) >= 'a' && lowerCase(c) <= 'z'); };
    const auto isPartOfName = [&](char c) { return isLetter(c) || (c >= '0' && c <= '9'); };
    const bool isName = !name.empty() && name.size() <= kLongestString && isLetter(name.front()) &&
                        std::all_of(name.begin(), name.end(), isPartOfName);
    return isName ? std::string(name) : concat('[', spell(index), ']');
  }

  lua_State* state_;
  int valuesLeft_ = kMaxValues;
  std::vector<const void*> open_;  // The tables being spelt, outermost first.
};

}  // namespace

std::string spellOut(lua_State* state, int index) { return Speller(state).spell(index); }

}  // namespace aggroscope::lua
