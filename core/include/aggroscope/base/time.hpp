#pragma once

#include <cstdint>

namespace aggroscope {

/// Game time, in ten-millionths of a game second, as in Unreal's `FDateTime`. Whole numbers add up without
/// rounding, so a decay falls due on the same tick on every platform. Tick 0 is 00:00 of day 0, a Monday
/// (W2).
using Ticks = std::int64_t;

inline constexpr Ticks kTicksPerSecond = 10'000'000;
inline constexpr Ticks kTicksPerMinute = 60 * kTicksPerSecond;
inline constexpr Ticks kTicksPerHour = 60 * kTicksPerMinute;
inline constexpr Ticks kTicksPerDay = 24 * kTicksPerHour;
inline constexpr Ticks kTicksPerWeek = 7 * kTicksPerDay;

/// The time of what is not going to happen. Compare with it, but add nothing to it.
inline constexpr Ticks kNever = INT64_MAX;

/// One step advances the game clock by one game second, and stands for 1/30 of a real second (W1). So a real
/// second is 30 steps, and a game minute is 60 steps or 2 real seconds. Speeds are given per real second.
inline constexpr int kStepsPerRealSecond = 30;
inline constexpr int kStepsPerGameMinute = 60;
inline constexpr double kRealSecondsPerStep = 1.0 / kStepsPerRealSecond;

/// Minutes since midnight, from 0 to 1440.
struct TimeOfDay {
  int minutes = 0;

  [[nodiscard]] constexpr Ticks ticks() const { return minutes * kTicksPerMinute; }
  friend constexpr bool operator==(TimeOfDay, TimeOfDay) = default;
};

}  // namespace aggroscope
