#include "symptom.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/mismatch.hpp"

namespace aggroscope::analysis {
namespace {

using Outcome = scenario::CallResult::Outcome;

/// Describes only the part of the result that does not match, because the rest may change as entities are
/// dropped from the scenario.
std::string missOf(const scenario::Call& call, const scenario::CallResult& result) {
  std::string part = scenario::firstMismatch(*call.expect, result.actual);
  if (!part.empty()) return part;
  return concat("it gives ", scenario::toBriefJson(result.actual), ", not ",
                scenario::toBriefJson(*call.expect));
}

}  // namespace

Symptom chooseSymptom(MeteredRun& metered, std::string_view keep) {
  const scenario::Simulation& run = metered.simulation();
  std::vector<std::string> names;
  const auto isKept = [&](std::string_view name) {
    if (names.size() < 20 && std::find(names.begin(), names.end(), name) == names.end())
      names.emplace_back(name);
    return keep.empty() || equalsIgnoringCase(trim(keep), name);
  };

  for (std::size_t i = 0; i < run.results().size(); ++i) {
    const scenario::Call& call = run.scenario().calls[i];
    if (run.results()[i].outcome != Outcome::Failed || !isKept(std::to_string(call.index))) continue;
    const std::string miss = missOf(call, run.results()[i]);
    return {
        .description = concat("the failed expect of ", call.name, ": ", miss), .call = i, .signature = miss};
  }
  const std::vector<CheckResult> checks = metered.measure().checks;
  for (std::size_t i = 0; i < checks.size(); ++i) {
    if (!checks[i].failsRun() || !isKept(checks[i].name)) continue;
    return {.description = concat("the failed check ", quote(checks[i].name), ": ", checks[i].text),
            .check = i,
            .signature = checks[i].text};
  }
  for (const bool fromLua : {true, false}) {
    for (const sim::Warning& warning : run.world().warnings()) {
      if ((warning.code == "lua-error" || warning.code == "lua-limit") != fromLua) continue;
      if (!isKept(warning.code) && trim(keep) != concat(warning.file, ':', warning.line)) continue;
      return {.description = concat("the warning ", warning.code, ": ", warning.text),
              .signature = warning.text};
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
    if (!metered.isOver() && !metered.verdictsSoFar().front().step) return Sign::NotYet;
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
    return Sign::NotYet;
  }
  for (; read_ < run.results().size(); ++read_) {
    const scenario::Call& call = run.scenario().calls[read_];
    const scenario::CallResult& result = run.results()[read_];
    if (!call.expect) continue;
    return result.outcome == Outcome::Failed && missOf(call, result) == symptom_.signature ? Sign::Shown
                                                                                           : Sign::Missed;
  }
  return Sign::NotYet;
}

}  // namespace aggroscope::analysis
