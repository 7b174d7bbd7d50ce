#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "aggroscope/base/detail/force_inline.hpp"
#include "aggroscope/base/time.hpp"
#include "aggroscope/sim/type.hpp"

// How to make a `Type`. Declare `Type describe(Tag<T>)` here or in T's namespace, and build it with
// `record` or `enumeration`:
//
//     Type describe(Tag<Site>) {
//       return record<Site>("Site", {{&Site::id, "name", "What schedules call it.", {.names = "Name"}},
//                                    {&Site::position, "position", "Where it is."}});
//     }
namespace aggroscope::sim {

Type describe(Tag<void>);
Type describe(Tag<Value>);
Type describe(Tag<bool>);
Type describe(Tag<std::int32_t>);
Type describe(Tag<std::int64_t>);
Type describe(Tag<double>);
Type describe(Tag<std::string>);
Type describe(Tag<TimeOfDay>);
Type describe(Tag<EntityId>);
Type describe(Tag<Vec2>);
Type describe(Tag<Vec3>);

namespace detail {

// There are hundreds of types and a thousand fields, so what they share is compiled once, in describe.cpp.
// That keeps the WebAssembly small.
Type blankType(Kind kind, std::string_view name, std::shared_ptr<void> (*create)());
std::shared_ptr<void> own(void* object, void (*destroy)(void*));

inline constexpr Rules kNoRules;

struct AnyMember : Field {
  AnyMember(std::string_view key, std::string_view text, const Type& its, const Rules& allowed,
            std::ptrdiff_t place);
  AnyMember(const char* key, const char* text, const Type& its, const Rules& allowed, std::ptrdiff_t place);
};

template <class T>
Type typeFor(Kind kind, std::string_view name = {}) {
  return blankType(kind, name,
                   [] { return own(new T(), [](void* object) { delete static_cast<T*>(object); }); });
}

/// `offsetof` for a pointer to a member. Only addresses are taken, so no record has to be constructed.
template <class Record, class T, class Base>
std::ptrdiff_t offsetOf(T Base::*member) {
  const union Room {
    char first;
    Record record;

    Room() : first() {}
    ~Room() {}  // NOLINT(modernize-use-equals-default): that would delete it
  } room;
  return static_cast<const char*>(static_cast<const void*>(&(room.record.*member))) - &room.first;
}

template <class Vector, class Element>
Type vectorType(Kind kind) {
  Type type = typeFor<Vector>(kind);
  type.element = &typeOf<Element>();
  type.size = [](const void* object) { return static_cast<const Vector*>(object)->size(); };
  return type;
}

}  // namespace detail

template <class T>
Type describe(Tag<std::optional<T>> /*tag*/) {
  using Optional = std::optional<T>;
  Type type = detail::typeFor<Optional>(Kind::Optional);
  type.element = &typeOf<T>();
  type.size = [](const void* object) -> std::size_t { return *static_cast<const Optional*>(object) ? 1 : 0; };
  type.resize = [](void* object, std::size_t count) {
    *static_cast<Optional*>(object) = count == 0 ? Optional() : Optional(std::in_place);
  };
  type.at = [](void* object, std::size_t) -> void* { return &**static_cast<Optional*>(object); };
  return type;
}

template <class T>
Type describe(Tag<std::vector<T>> /*tag*/) {
  using List = std::vector<T>;
  Type type = detail::vectorType<List, T>(Kind::List);
  type.resize = [](void* object, std::size_t count) { static_cast<List*>(object)->resize(count); };
  type.at = [](void* object, std::size_t index) -> void* { return &(*static_cast<List*>(object))[index]; };
  return type;
}

template <class T>
Type describe(Tag<std::vector<std::pair<EntityId, T>>> /*tag*/) {
  using Map = std::vector<std::pair<EntityId, T>>;
  Type type = detail::vectorType<Map, T>(Kind::EntityMap);
  type.at = [](void* object, std::size_t index) -> void* {
    return &(*static_cast<Map*>(object))[index].second;
  };
  type.keyAt = [](const void* object, std::size_t index) {
    return (*static_cast<const Map*>(object))[index].first;
  };
  return type;
}

/// Describes one member of a struct, for `record`.
template <class Record>
struct Member : detail::AnyMember {
  template <class T, class Base>
  AGGROSCOPE_FORCE_INLINE Member(T Base::*member, const char* key, const char* text = "",
                                 const Rules& allowed = detail::kNoRules)
      : AnyMember(key, text, typeOf<T>(), allowed, detail::offsetOf<Record>(member)) {}

  template <class T, class Base>
  Member(T Base::*member, std::string_view key, std::string_view text = {}, const Rules& allowed = {})
      : AnyMember(key, text, typeOf<T>(), allowed, detail::offsetOf<Record>(member)) {}
};

template <class Record>
Type record(std::string_view name, std::initializer_list<Member<Record>> members) {
  Type type = detail::typeFor<Record>(Kind::Record, name);
  for (const Field& field : members) type.fields.push_back(field);
  return type;
}

template <class Enum>
Type enumeration(std::string_view name, std::initializer_list<std::pair<Enum, std::string_view>> values) {
  Type type = detail::typeFor<Enum>(Kind::Enum, name);
  for (const auto& value : values) type.enumerators.push_back({value.second, static_cast<int>(value.first)});
  type.get = [](const void* object) { return Value(static_cast<int>(*static_cast<const Enum*>(object))); };
  type.set = [](void* object, const Value& clean) {
    *static_cast<Enum*>(object) = static_cast<Enum>(*clean.as<std::int64_t>());
  };
  return type;
}

}  // namespace aggroscope::sim
