#pragma once

#include <cstdint>
#include <string_view>

#include "aggroscope/base/detail/override_point.hpp"
#include "aggroscope/base/entity_id.hpp"

namespace aggroscope::aggro {

/// The 11 functions that a mod can replace. Each takes the parameters of the `Manager` function of its name.
struct Overrides {
  OverridePoint<bool(EntityId, EntityId, std::int32_t, std::string_view)> AddAggro;
  OverridePoint<void(EntityId, std::string_view, std::int32_t)> DecreaseAggroByReason;
  OverridePoint<void(EntityId, EntityId, std::string_view, std::int32_t)> DecreaseAggroByTargetReason;
  OverridePoint<bool(EntityId)> HasActiveAggro;
  OverridePoint<bool(EntityId)> HasActiveChaseAggro;
  OverridePoint<void(EntityId)> NotifyChaseAbortedByUser;
  OverridePoint<void(EntityId, EntityId)> NotifyChaseArrived;
  OverridePoint<void(EntityId)> NotifyChaseFinished;
  OverridePoint<void(EntityId)> OnEntityRemoved;
  OverridePoint<void(EntityId)> RemoveAggro;
  OverridePoint<void(EntityId, EntityId)> RemoveAggroForTarget;
};

}  // namespace aggroscope::aggro
