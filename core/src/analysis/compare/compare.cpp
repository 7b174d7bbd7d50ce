#include <algorithm>

#include "side.hpp"

namespace aggroscope::analysis {

Comparison compare(scenario::Scenario a, scenario::Scenario b, const CompareOptions& options) {
  Comparison comparison{.steps = std::max(lastStep(a), lastStep(b))};
  Side sideA(std::move(a), options);
  Side sideB(std::move(b), options);
  for (std::int32_t step = 0;; ++step) {
    if (!comparison.partsAt) findDifferences(sideA, sideB, comparison);
    if (!comparison.partsAt && comparison.differenceCount > 0) comparison.partsAt = step;
    if (options.onProgress) options.onProgress(step, comparison.steps);
    if (step == comparison.steps) break;
    sideA.step();
    sideB.step();
  }
  sideA.tally(comparison.outcomes, &Tally::a);
  sideB.tally(comparison.outcomes, &Tally::b);
  std::erase_if(comparison.outcomes, [](const Tally& row) { return row.a == 0 && row.b == 0; });
  return comparison;
}

}  // namespace aggroscope::analysis
