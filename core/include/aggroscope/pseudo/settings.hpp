#pragma once

#include <cstdint>

namespace aggroscope::pseudo {

/// Only `spreadOutMax` is a setting of the game; the others are ours. Counts are at least 1, and the other
/// numbers are positive.
struct Settings {
  double slod1Distance = 3000;  ///< Centimetres from the focus.
  double slod2Distance = 8000;
  std::int32_t spreadOutMax = 60;  ///< An `SLOD2` entity ticks once in this many steps.

  std::int32_t tasksPerStep = 64;  ///< How many tasks of parked entities one update looks at.

  // Entities whose tick flag is off are looked at once in each interval, so many at a time. One that has
  // something due may then tick for a while. The times are real seconds.
  double tickDisabledIntervalSeconds = 1;
  std::int32_t tickDisabledTasksPerUpdate = 16;
  double temporaryEnableSeconds = 1;
};

}  // namespace aggroscope::pseudo
