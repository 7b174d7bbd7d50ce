#include "aggroscope/pseudo/settings.hpp"

#include <algorithm>
#include <cmath>

namespace aggroscope::pseudo {

std::string problemWith(const Settings& settings) {
  for (const double number : {settings.slod1Distance, settings.slod2Distance,
                              settings.tickDisabledIntervalSeconds, settings.temporaryEnableSeconds}) {
    if (!(number > 0 && std::isfinite(number)))
      return "Distances and times in the settings must be positive.";
  }
  if (std::min({settings.spreadOutMax, settings.tasksPerStep, settings.tickDisabledTasksPerUpdate}) < 1) {
    return "Counts in the settings must be at least 1.";
  }
  return {};
}

}  // namespace aggroscope::pseudo
