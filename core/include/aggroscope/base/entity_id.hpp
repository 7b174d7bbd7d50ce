#pragma once

#include <cstdint>

namespace aggroscope {

/// An opaque handle. The managers only compare, order and hash it, so any 64-bit id of a host will do.
enum class EntityId : std::int64_t { Invalid = -1 };

constexpr std::int64_t toNumber(EntityId id) { return static_cast<std::int64_t>(id); }

}  // namespace aggroscope
