#pragma once

#include "aggroscope/analysis/compare.hpp"
#include "aggroscope/analysis/explain.hpp"
#include "aggroscope/analysis/findings.hpp"
#include "aggroscope/analysis/shrink.hpp"

// The answers of `analysis` as plain values, the same for `--json` and the JS API. Their fields are
// documented in `wasm/src/types/analysis.ts`.
namespace aggroscope::inspect {

Value toValue(const analysis::Explanation& explanation);
Value toValue(const std::vector<analysis::Cause>& causes);
Value toValue(const std::vector<analysis::Finding>& findings);
Value toValue(const analysis::Comparison& comparison);
Value toValue(const analysis::Size& size);
Value toValue(const analysis::Shrunk& shrunk);

}  // namespace aggroscope::inspect
