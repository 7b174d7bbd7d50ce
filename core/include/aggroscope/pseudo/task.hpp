#pragma once

#include <cstdint>

#include "aggroscope/base/detail/random.hpp"
#include "aggroscope/base/entity_id.hpp"
#include "aggroscope/base/time.hpp"

namespace aggroscope::pseudo {

/// What a parked entity has to catch up on. It has at most one task of each type.
enum class TaskType : std::uint8_t { Invalid, Timeline, MobileMessage };

/// The game's `FB2TimelineSimulateOnlyTaskKey`.
struct TaskKey {
  EntityId entityId = EntityId::Invalid;
  TaskType type = TaskType::Invalid;

  friend bool operator==(const TaskKey&, const TaskKey&) = default;
};

struct Task {
  Ticks triggerTicks = 0;  ///< When it is due, on the game clock. It runs at its first turn from then on.
};

/// The game's `FB2TimelineSimulateOnlyRequestContext`.
struct TaskRequest {
  EntityId entityId = EntityId::Invalid;
  TaskType type = TaskType::Invalid;
  Ticks triggerTicks = 0;
};

constexpr std::uint64_t hashOf(EntityId id) { return mix(static_cast<std::uint64_t>(id)); }
constexpr std::uint64_t hashOf(const TaskKey& key) {
  return mix(hashOf(key.entityId), static_cast<std::uint64_t>(key.type));
}

}  // namespace aggroscope::pseudo
