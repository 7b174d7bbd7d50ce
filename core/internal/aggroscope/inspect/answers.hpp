#pragma once

#include "aggroscope/analysis/compare.hpp"
#include "aggroscope/analysis/explain.hpp"
#include "aggroscope/analysis/findings.hpp"
#include "aggroscope/analysis/shrink.hpp"

// The answers of `analysis` as views (see `view.hpp`). `--json` and the JS API give the same.
namespace aggroscope::analysis {

sim::Type describe(sim::Tag<Cause>);
sim::Type describe(sim::Tag<Item>);
sim::Type describe(sim::Tag<Account>);
sim::Type describe(sim::Tag<Prediction>);
sim::Type describe(sim::Tag<ChaseEnding>);
sim::Type describe(sim::Tag<Explanation>);
sim::Type describe(sim::Tag<Finding>);
sim::Type describe(sim::Tag<Difference>);
sim::Type describe(sim::Tag<Tally>);
sim::Type describe(sim::Tag<Comparison>);
sim::Type describe(sim::Tag<Size>);
sim::Type describe(sim::Tag<Shrunk>);

}  // namespace aggroscope::analysis

namespace aggroscope::inspect {

Value toValue(const analysis::Explanation& explanation);
Value toValue(const std::vector<analysis::Cause>& causes);
Value toValue(const std::vector<analysis::Finding>& findings);
Value toValue(const analysis::Comparison& comparison);
Value toValue(const analysis::Size& size);
Value toValue(const analysis::Shrunk& shrunk);

}  // namespace aggroscope::inspect
