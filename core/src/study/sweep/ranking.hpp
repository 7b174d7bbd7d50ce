#pragma once

#include "aggroscope/study/summary.hpp"

namespace aggroscope::study {

/// Holds each combination of the summary to the sweep's goals, and fills in `goals`.
void rankByGoals(const Sweep& sweep, Summary& summary);

}  // namespace aggroscope::study
