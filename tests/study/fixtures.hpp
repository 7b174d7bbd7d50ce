#pragma once

#include "aggroscope/analysis/meter.hpp"
#include "aggroscope/scenario/variation.hpp"
#include "analysis/fixtures.hpp"
#include "scenario/reading.hpp"

namespace aggroscope::test {

/// A finished run's measures and checks.
struct Measured {
  explicit Measured(const scenario::Scenario& scenario) {
    analysis::MeteredRun run(scenario, {.scripts = lua::makeHost});
    while (!run.isOver()) run.step();
    result = run.measure();
    byName = analysis::measuresByName(scenario::measureNames(scenario.measures), result.values);
    hash = run.simulation().world().GetStateHash();
  }

  [[nodiscard]] const Value& operator[](std::string_view name) const { return *byName.find(name); }

  analysis::Measurements result;
  Value byName;
  std::string hash;
};

}  // namespace aggroscope::test
