#pragma once

#include <optional>

#include "aggroscope/aggro/manager.hpp"
#include "aggroscope/recording/detail/line.hpp"

namespace aggroscope::recording {

/// Stands for the reason of aggro that was recorded without one.
inline constexpr std::string_view kUnknownReason = "Unknown";

/// Makes the manager hold what the line says of its source. What the line leaves out stays as the manager has
/// it, and a reason that the table lacks is added with the default row. `position` is the origin of any new
/// bucket.
void adopt(aggro::Manager& manager, const AggroLine& line, Ticks now, const Vec3& position,
           const std::optional<Vec3>& walkBack);

}  // namespace aggroscope::recording
