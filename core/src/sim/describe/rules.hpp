#pragma once

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/sim/type.hpp"

// The rules that many fields share.
namespace aggroscope::sim {

/// The largest amount that a field takes. It is far above any real use, and low enough that no product of
/// settings overflows.
inline constexpr double kMaxAmount = 1e12;

inline constexpr Rules kAmount{.min = 0, .max = kMaxAmount};
inline constexpr Rules kChance{.min = 0, .max = 1};
inline constexpr Rules kSteps{.min = 0, .max = limits::kSteps};
inline constexpr Rules kTime{.min = 0, .max = static_cast<double>(limits::kClock + 2 * kTicksPerWeek)};
inline constexpr Rules kName{.names = "Name"};
inline constexpr Rules kOwnName{.names = "Name", .required = true};
inline constexpr Rules kRowId{.names = "Name", .required = true, .alias = "Name"};

}  // namespace aggroscope::sim
