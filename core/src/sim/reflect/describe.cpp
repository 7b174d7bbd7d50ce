#include "aggroscope/sim/describe.hpp"

namespace aggroscope::sim {
namespace {

/// Describes a type with no parts. `Clean` is the type in which a `Value` holds it.
template <class T, class Clean = T>
Type leaf(Kind kind, std::string_view name = {}) {
  Type type = detail::typeFor<T>(kind, name);
  type.get = [](const void* object) { return Value(*static_cast<const T*>(object)); };
  type.set = [](void* object, const Value& clean) {
    *static_cast<T*>(object) = static_cast<T>(*clean.as<Clean>());
  };
  return type;
}

template <class T>
Type integer(double most) {
  Type type = leaf<T, std::int64_t>(Kind::Integer);
  type.min = -most - 1;
  type.max = most;
  return type;
}

}  // namespace

namespace detail {

Type blankType(Kind kind, std::string_view name, std::shared_ptr<void> (*create)()) {
  return {.kind = kind, .name = name, .create = create};
}

std::shared_ptr<void> own(void* object, void (*destroy)(void*)) { return {object, destroy}; }

AnyMember::AnyMember(std::string_view key, std::string_view text, const Type& its, const Rules& allowed,
                     std::ptrdiff_t place)
    : Field{key, text, &its, allowed, place} {}

// A help text that is written as `{}` arrives as null.
AnyMember::AnyMember(const char* key, const char* text, const Type& its, const Rules& allowed,
                     std::ptrdiff_t place)
    : Field{key, text == nullptr ? "" : text, &its, allowed, place} {}

}  // namespace detail

Type describe(Tag<void> /*tag*/) { return {}; }
Type describe(Tag<bool> /*tag*/) { return leaf<bool>(Kind::Boolean); }
Type describe(Tag<double> /*tag*/) { return leaf<double>(Kind::Number); }
Type describe(Tag<std::string> /*tag*/) { return leaf<std::string>(Kind::Text); }
Type describe(Tag<EntityId> /*tag*/) { return leaf<EntityId>(Kind::Entity, "FB1EntityId"); }
Type describe(Tag<Vec2> /*tag*/) { return leaf<Vec2>(Kind::Point, "FVector"); }
Type describe(Tag<std::int32_t> /*tag*/) {
  return integer<std::int32_t>(std::numeric_limits<std::int32_t>::max());
}

// JavaScript holds no larger integer exactly.
Type describe(Tag<std::int64_t> /*tag*/) { return integer<std::int64_t>(0x1p53 - 1); }

Type describe(Tag<Value> /*tag*/) {
  Type type = detail::typeFor<Value>(Kind::Any);
  type.get = [](const void* object) { return *static_cast<const Value*>(object); };
  type.set = [](void* object, const Value& clean) { *static_cast<Value*>(object) = clean; };
  return type;
}

Type describe(Tag<Vec3> /*tag*/) {
  Type type = detail::typeFor<Vec3>(Kind::Point, "FVector");
  type.get = [](const void* object) { return Value(toVec2(*static_cast<const Vec3*>(object))); };
  type.set = [](void* object, const Value& clean) {
    *static_cast<Vec3*>(object) = toVec3(*clean.as<Vec2>());
  };
  return type;
}

Type describe(Tag<TimeOfDay> /*tag*/) {
  Type type = detail::typeFor<TimeOfDay>(Kind::TimeOfDay);
  type.get = [](const void* object) {
    const int minutes = static_cast<const TimeOfDay*>(object)->minutes;
    return Value(minutes / 60 * 100 + minutes % 60);
  };
  type.set = [](void* object, const Value& clean) {
    const auto hhmm = static_cast<int>(*clean.as<std::int64_t>());
    static_cast<TimeOfDay*>(object)->minutes = hhmm / 100 * 60 + hhmm % 100;
  };
  return type;
}

}  // namespace aggroscope::sim
