#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/base/entity_id.hpp"
#include "aggroscope/base/math.hpp"
#include "aggroscope/sim/type.hpp"
#include "vm/stack.hpp"

namespace aggroscope::lua {

enum class BoxKind : std::uint8_t { Id, Vector, Entity, Manager, Array, Map, Record };
inline constexpr std::size_t kBoxKindCount = 7;

/// The two of the call table come first, in the order of `sim::CallGroup`.
enum class Manager : std::uint8_t { Aggro, PseudoSimulation, Entity, Time };
inline constexpr std::size_t kManagerCount = 4;

/// What is in every userdata that a script can hold. It owns nothing, so it needs no finalizer and survives
/// being copied with the arena. A manager or a copy keeps its members in a table, as its user value.
struct Box {
  BoxKind kind = BoxKind::Id;
  bool readOnly = false;
  Manager manager{};
  EntityId id = EntityId::Invalid;  ///< Of an id or an entity.
  Vec3 vector{};
  const sim::Type* type = nullptr;  ///< Of a record, or of the keys of a map.
};

/// Makes the metatable of a kind. Its metamethods reach the `methods` through `pushMethod`.
void defineBox(lua_State* state, BoxKind kind, Functions metamethods, Functions methods = {});

/// A kind that has members takes the table on top of the stack for them.
void pushBox(lua_State* state, const Box& box);

/// Null if the value is anything else.
[[nodiscard]] Box* boxAt(lua_State* state, int index);
[[nodiscard]] Box* boxAt(lua_State* state, int index, BoxKind kind);

/// The first argument of a method. Throws if the method was called with a dot.
Box& selfBox(lua_State* state, BoxKind kind);

/// In an `__index`: pushes the method that the key names, or nil. Returns whether there is one.
bool pushMethod(lua_State* state);
[[nodiscard]] std::vector<std::string_view> methodNames(lua_State* state);

/// The string keys of a table, sorted. They last as long as the table holds them.
[[nodiscard]] std::vector<std::string_view> namesIn(lua_State* state, int index);

[[nodiscard]] std::string_view nameOf(Manager manager);
[[nodiscard]] std::string_view typeName(const Box& box);

/// A few words for a message: `nil`, `the number 5`, `an FB2Entity`.
[[nodiscard]] std::string describeValue(lua_State* state, int index);

/// Throws the error for writing to a read-only copy (L12).
[[noreturn]] void refuseWrite(const Box& box);

}  // namespace aggroscope::lua
