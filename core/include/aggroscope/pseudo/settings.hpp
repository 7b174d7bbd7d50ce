#pragma once

#include <cstdint>

namespace aggroscope::pseudo {

/// All ours but `spreadOutMax`. Counts are at least 1, and the other numbers are positive.
struct Settings {
  double slod1Distance = 3000;  ///< Centimetres from the focus.
  double slod2Distance = 8000;
  std::int32_t spreadOutMax = 60;  ///< An `SLOD2` entity ticks once in this many steps.

  std::int32_t tasksPerStep = 64;
  double tickDisabledIntervalSeconds = 1;  ///< Real seconds.
  std::int32_t tickDisabledTasksPerUpdate = 16;
  double temporaryEnableSeconds = 1;  ///< Real seconds.
};

}  // namespace aggroscope::pseudo
