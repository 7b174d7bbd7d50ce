#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "aggroscope/analysis/verdict.hpp"

namespace aggroscope::study {

/// A study keeps so many warnings of one run.
inline constexpr std::size_t kMaxWarnings = 20;

/// A warning as a study keeps it, without a traceback.
struct BriefWarning {
  std::string code;
  std::string text;

  [[nodiscard]] std::string message() const { return code + ": " + text; }
};

/// Those that the scenario does not allow.
std::vector<BriefWarning> warningsIn(const analysis::Verdict& verdict);

sim::Type describe(sim::Tag<BriefWarning>);

}  // namespace aggroscope::study
