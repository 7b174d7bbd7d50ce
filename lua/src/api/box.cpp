#include "api/box.hpp"

#include <array>
#include <new>
#include <type_traits>

#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/error.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "api/rules.hpp"
#include "context.hpp"

namespace aggroscope::lua {
namespace {

static_assert(std::is_trivially_copyable_v<Box>);

constexpr EnumArray<BoxKind, std::string_view> kKindNames{"FB1EntityId", "FVector", "FB2Entity", "manager",
                                                          "TArray",      "TMap",    "struct"};

constexpr std::size_t slotOf(BoxKind kind) { return static_cast<std::size_t>(kind); }

std::string_view adviceOnWriting(const Box& box) {
  if (box.kind == BoxKind::Id) return "Make an id of your own with inzoi.FB1EntityId().";
  if (box.kind == BoxKind::Vector) return "Make a vector of your own with UE.FVector(x, y, z).";
  if (box.kind != BoxKind::Record) return "Its ToTable() gives a table of your own.";
  if (box.type == &sim::typeOf<aggro::Settings>()) {
    return "Change a setting under \"settings\" in the scenario, or with sandbox.SetSetting in a test.";
  }
  if (box.type == &sim::typeOf<pseudo::Task>() || box.type == &sim::typeOf<pseudo::TaskKey>()) {
    return "Change a task with StaticRegisterTimelineSimulateOnlyTask.";
  }
  return "Change aggro with the manager's functions, such as AddAggro and DecreaseAggroByTargetReason.";
}

}  // namespace

void defineBox(lua_State* state, BoxKind kind, Functions metamethods, Functions methods) {
  lua_newtable(state);
  setFunctions(state, methods);
  lua_newtable(state);
  for (const luaL_Reg& metamethod : metamethods) {
    lua_pushvalue(state, -2);
    lua_pushcclosure(state, metamethod.func, 1);
    setField(state, metamethod.name);
  }
  // `__metatable` hides the metatable, so that a metamethod is only ever called on a box of its kind.
  for (const char* field : {"__name", "__metatable"}) {
    pushString(state, kKindNames[kind]);
    setField(state, field);
  }
  Context::of(state).metatables[slotOf(kind)] = keep(state);
  lua_pop(state, 1);
}

void pushBox(lua_State* state, const Box& box) {
  const bool hasMembers = box.kind >= BoxKind::Manager;
  new (lua_newuserdatauv(state, sizeof(Box), hasMembers ? 1 : 0)) Box(box);
  pushKept(state, Context::of(state).metatables[slotOf(box.kind)]);
  lua_setmetatable(state, -2);
  if (hasMembers) {
    lua_insert(state, -2);
    lua_setiuservalue(state, -2, 1);
  }
}

Box* boxAt(lua_State* state, int index) {
  return lua_type(state, index) == LUA_TUSERDATA ? static_cast<Box*>(lua_touserdata(state, index)) : nullptr;
}

Box* boxAt(lua_State* state, int index, BoxKind kind) {
  Box* box = boxAt(state, index);
  return box != nullptr && box->kind == kind ? box : nullptr;
}

Box& selfBox(lua_State* state, BoxKind kind) {
  if (Box* box = boxAt(state, 1, kind)) return *box;
  lua_Debug frame;
  const bool named =
      lua_getstack(state, 0, &frame) != 0 && lua_getinfo(state, "n", &frame) != 0 && frame.name != nullptr;
  const std::string_view name = named ? frame.name : "Method";
  // A script's `pcall` would hide the error.
  warn(state, complainOfDot(name));
  throw Error(concat(name, " needs its ", kKindNames[kind], " first, but got ", describeValue(state, 1),
                     ". Call it with a colon, as in x:", name, "()."));
}

bool pushMethod(lua_State* state) {
  lua_pushvalue(state, 2);
  return lua_rawget(state, lua_upvalueindex(1)) != LUA_TNIL;
}

std::vector<std::string_view> methodNames(lua_State* state) { return namesIn(state, lua_upvalueindex(1)); }

std::vector<std::string_view> namesIn(lua_State* state, int index) {
  index = lua_absindex(state, index);
  std::vector<std::string_view> names;
  for (lua_pushnil(state); lua_next(state, index) != 0; lua_pop(state, 1)) {
    spend(state, 1);
    if (lua_type(state, -2) == LUA_TSTRING) names.push_back(stringAt(state, -2));
  }
  stableSort(names);
  return names;
}

std::string_view typeName(const Box& box) {
  if (box.kind == BoxKind::Manager) return nameOf(box.manager);
  return box.kind == BoxKind::Record ? box.type->name : kKindNames[box.kind];
}

std::string describeValue(lua_State* state, int index) {
  switch (lua_type(state, index)) {
    case LUA_TNONE:
      return "nothing";
    case LUA_TNIL:
      return "nil";
    case LUA_TBOOLEAN:
      return lua_toboolean(state, index) != 0 ? "true" : "false";
    case LUA_TNUMBER:
      return concat("the number ", lua_tonumber(state, index));
    case LUA_TSTRING:
      return "the string " + quote(stringAt(state, index));
    case LUA_TUSERDATA: {
      const Box& box = *boxAt(state, index);
      const std::string_view name = typeName(box);
      return concat(box.kind == BoxKind::Manager ? "the " : name.starts_with('F') ? "an " : "a ", name);
    }
    default:
      return concat("a ", luaL_typename(state, index));
  }
}

void refuseWrite(const Box& box) {
  throw Error(concat("this ", typeName(box), " is a read-only copy. ", adviceOnWriting(box)));
}

}  // namespace aggroscope::lua
