#pragma once

#include <cstdint>

namespace aggroscope {

/// An opaque handle: `EntityId{42}`. The managers only compare, order and hash it, so any 64-bit id of a host
/// but -1 will do. Sources take their turns in ascending id, so a replay needs the same ids. Call
/// `OnEntityRemoved` before you give an id to another entity.
enum class EntityId : std::int64_t { Invalid = -1 };

constexpr std::int64_t toNumber(EntityId id) { return static_cast<std::int64_t>(id); }

}  // namespace aggroscope
