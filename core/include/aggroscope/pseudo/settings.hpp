#pragma once

#include <cstdint>
#include <string>

namespace aggroscope::pseudo {

/// Only `spreadOutMax` is a setting of the game; the others are ours. Counts are at least 1, and the other
/// numbers are positive.
struct Settings {
  /// Where each level begins, in centimetres from the focus, which is usually the player. Put the first
  /// beyond what the player sees closely, and the second beyond what they see at all.
  double slod1Distance = 3000;
  double slod2Distance = 8000;

  /// An `SLOD2` entity ticks once in this many game seconds, each in a second of its own, so that a far crowd
  /// costs this many times less.
  std::int32_t spreadOutMax = 60;

  /// How many tasks of parked entities one update looks at. It bounds the cost of a frame, and so a task may
  /// run late by the number of tasks divided by this, in frames.
  std::int32_t tasksPerStep = 64;

  /// Entities whose tick flag is off are looked at once in each interval, so many at a time. One that has
  /// something due may then tick for `temporaryEnableSeconds`, which should be long enough to catch up. Both
  /// times are real seconds.
  double tickDisabledIntervalSeconds = 1;
  std::int32_t tickDisabledTasksPerUpdate = 16;
  double temporaryEnableSeconds = 1;
};

/// Says which kind of setting is out of its range, or returns an empty text. A manager takes only good
/// settings.
std::string problemWith(const Settings& settings);

}  // namespace aggroscope::pseudo
