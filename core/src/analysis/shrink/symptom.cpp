#include "symptom.hpp"

#include <algorithm>

#include "aggroscope/analysis/verdict.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/warnings.hpp"

namespace aggroscope::analysis {

Symptom chooseSymptom(MeteredRun& metered, std::string_view keep) {
  const scenario::Simulation& run = metered.simulation();
  std::vector<std::string> names;
  const auto isKept = [&](std::string_view name) {
    if (names.size() < 20 && std::find(names.begin(), names.end(), name) == names.end())
      names.emplace_back(name);
    return keep.empty() || equalsIgnoringCase(trim(keep), name);
  };

  const auto ofWarning = [](const sim::Warning& warning) {
    return Symptom{.description = concat("the warning ", warning.code, ": ", warning.text),
                   .signature = warning.text};
  };
  const auto isKeptWarning = [&](const sim::Warning& warning) {
    return isKept(warning.code) || trim(keep) == concat(warning.file, ':', warning.line) ||
           trim(keep) == concat(warning.code, ':', headlineOf(warning));
  };

  const Measurements measured = metered.measure();
  const Verdict verdict = judge(run, measured);
  for (const RunFailure& failure : verdict.failures) {
    if (failure.kind == RunFailure::Kind::Expect && isKept(failure.name)) {
      const std::string_view how = std::string_view(failure.text).substr(failure.text.find(": "));
      return {.description = concat("the failed expect of ", run.scenario().calls[failure.index].name, how),
              .call = failure.index,
              .signature = failure.text};
    }
    if (failure.kind == RunFailure::Kind::Check && isKept(failure.name)) {
      const std::string& how = measured.checks[failure.index].text;
      return {.description = concat("the failed check ", quote(failure.name), ": ", how),
              .check = failure.index,
              .signature = how};
    }
    if (failure.kind == RunFailure::Kind::Warning && isKeptWarning(verdict.warnings[failure.index]))
      return ofWarning(verdict.warnings[failure.index]);
  }
  for (const bool allowed : {false, true}) {
    for (const JudgedWarning& warning : verdict.warnings) {
      if (warning.allowed == allowed && isKeptWarning(warning)) return ofWarning(warning);
    }
  }
  // What an entity did comes before what the scenario says.
  std::vector<Finding> found = metered.findings().of(run);
  std::stable_partition(found.begin(), found.end(), [](const Finding& finding) { return finding.count > 0; });
  for (const Finding& finding : found) {
    if (!isKept(finding.code)) continue;
    Symptom symptom{.description = concat("the finding ", finding.code)};
    const auto* code =
        std::find(kFindingCodes.data(), kFindingCodes.data() + kRuntimeFindingCount, finding.code);
    if (finding.count > 0) {
      symptom.kind = static_cast<RuntimeFinding>(code - kFindingCodes.data());
    } else {
      symptom.isStatic = true;
      symptom.signature = finding.text;
    }
    return symptom;
  }

  if (names.empty())
    throw Error("There is nothing to shrink for: every expect holds, with no warning and no finding.");
  std::string list;
  for (const std::string& name : names) list.append(list.empty() ? "" : ", ").append(name);
  throw Error(concat("The run shows no ", quote(keep),
                     " to keep. Expected a failing call's index, a failing check's name, or the code of a "
                     "warning or finding: ",
                     list, "."));
}

Lookout::Sign Lookout::look(MeteredRun& metered) {
  const scenario::Simulation& run = metered.simulation();
  const Findings& findings = metered.findings();
  if (symptom_.check) {
    if (!metered.isOver() && !metered.checksSoFar().front().step) return Sign::NotYet;
    return metered.measure().checks.front().text == symptom_.signature ? Sign::Shown : Sign::Missed;
  }
  if (symptom_.kind) return findings.hasSeen(*symptom_.kind) ? Sign::Shown : Sign::NotYet;
  if (symptom_.isStatic) {
    if (run.currentStep() < lastStep(run.scenario())) return Sign::NotYet;
    const std::vector<Finding> found = findings.of(run);
    const auto isIt = [&](const Finding& finding) { return finding.text == symptom_.signature; };
    return std::any_of(found.begin(), found.end(), isIt) ? Sign::Shown : Sign::Missed;
  }
  if (!symptom_.call) {
    for (; read_ < run.world().warnings().size(); ++read_) {
      if (run.world().warnings()[read_].text == symptom_.signature) return Sign::Shown;
    }
    if (!metered.isOver()) return Sign::NotYet;
    // Some warnings come only with the verdict.
    const std::vector<JudgedWarning> all = judge(run).warnings;
    const auto isIt = [&](const JudgedWarning& warning) { return warning.text == symptom_.signature; };
    return std::any_of(all.begin(), all.end(), isIt) ? Sign::Shown : Sign::Missed;
  }
  for (; read_ < run.results().size(); ++read_) {
    if (!run.scenario().calls[read_].expect) continue;
    const std::vector<RunFailure> all = judge(run).failures;
    const auto isIt = [&](const RunFailure& failure) { return failure.text == symptom_.signature; };
    return std::any_of(all.begin(), all.end(), isIt) ? Sign::Shown : Sign::Missed;
  }
  return Sign::NotYet;
}

}  // namespace aggroscope::analysis
