#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/base/detail/enum_array.hpp"
#include "aggroscope/base/entity_id.hpp"
#include "aggroscope/base/math.hpp"
#include "aggroscope/sim/type.hpp"
#include "vm/stack.hpp"

namespace aggroscope::lua {

enum class BoxKind : std::uint8_t { Id, Vector, Entity, Manager, Array, Map, Record };
inline constexpr std::size_t kBoxKindCount = kEnumCount<BoxKind>;

/// The game's classes that scripts can call and override. The first two are in the order of `sim::CallGroup`.
/// The chase action is no manager, but scripts use its class in the same way.
enum class Manager : std::uint8_t { Aggro, PseudoSimulation, Entity, Time, ChaseAction };
inline constexpr std::array<std::string_view, 5> kManagerNames{
    "FB2AggroManager", "FB2PseudoSimulationManager", "FB2EntityManager", "FB2TimeManager",
    "FB2Action_WalkToAggroChase"};
inline constexpr std::size_t kManagerCount = kManagerNames.size();
static_assert(kManagerCount == kEnumCount<Manager>);

constexpr std::string_view nameOf(Manager manager) {
  return kManagerNames[static_cast<std::size_t>(manager)];
}

/// The contents of every userdata that a script can hold. A box owns nothing, so it needs no finalizer and
/// can be copied with the heap. The kinds from `Manager` on keep their members in a table, as their user
/// value.
struct Box {
  BoxKind kind = BoxKind::Id;
  bool readOnly = false;
  bool isUnread = false;  ///< It is `ActiveAggros`, and has not been copied yet.
  Manager manager{};
  EntityId id = EntityId::Invalid;  ///< For an id, an entity, or the chaser of a running action.
  Vec3 vector{};
  const sim::Type* type = nullptr;  ///< The type of a record, or of a map's keys.
};

/// Makes the metatable of a kind. Its metamethods reach the `methods` through `pushMethod`.
void defineBox(lua_State* state, BoxKind kind, Functions metamethods, Functions methods = {});

/// For a kind that has members, this first pops the table of them.
void pushBox(lua_State* state, const Box& box);

/// Null if the value is anything else.
[[nodiscard]] Box* boxAt(lua_State* state, int index);
[[nodiscard]] Box* boxAt(lua_State* state, int index, BoxKind kind);

/// The first argument of a method. Throws if the method was called with a dot.
Box& selfBox(lua_State* state, BoxKind kind);

/// In an `__index`: pushes the method that the key names, or nil. Returns whether there is one.
bool pushMethod(lua_State* state);
[[nodiscard]] std::vector<std::string_view> methodNames(lua_State* state);

/// The string keys of a table, sorted. The views are valid while the table holds those keys.
[[nodiscard]] std::vector<std::string_view> namesIn(lua_State* state, int index);

[[nodiscard]] std::string_view typeName(const Box& box);

/// A few words for a message: `nil`, `the number 5`, `an FB2Entity`.
[[nodiscard]] std::string describeValue(lua_State* state, int index);

/// Throws the error for writing to a read-only copy (L12).
[[noreturn]] void refuseWrite(const Box& box);

}  // namespace aggroscope::lua
