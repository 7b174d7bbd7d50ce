#include "aggroscope/study/warnings.hpp"

#include "aggroscope/sim/describe.hpp"
#include "aggroscope/sim/warnings.hpp"

namespace aggroscope::study {

std::vector<BriefWarning> warningsIn(const analysis::Verdict& verdict) {
  std::vector<BriefWarning> warnings;
  for (const analysis::JudgedWarning& warning : verdict.warnings) {
    if (!warning.allowed && warnings.size() < kMaxWarnings)
      warnings.push_back({warning.code, std::string(headlineOf(warning))});
  }
  return warnings;
}

sim::Type describe(sim::Tag<BriefWarning> /*tag*/) {
  return sim::record<BriefWarning>("BriefWarning",
                                   {{&BriefWarning::code, "code"}, {&BriefWarning::text, "text"}});
}

}  // namespace aggroscope::study
