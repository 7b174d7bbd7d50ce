#include "aggroscope/inspect/answers.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/describe.hpp"
#include "reports.hpp"

namespace aggroscope::cli {

std::string jsonReport(const Outcome& outcome) {
  Value::Object report = {{"file", outcome.file}, {"ok", outcome.status == kPassed}};
  if (!outcome.error.empty()) {
    report.push_back({"error", outcome.error});
    return scenario::toJson(report) + '\n';
  }

  Value::List failures;
  for (const Failure& failure : outcome.failures) {
    failures.emplace_back(Value::Object{{"index", failure.call.index},
                                        {"step", failure.call.step},
                                        {"call", failure.call.name},
                                        {"expected", failure.call.expect.value_or(Value())},
                                        {"actual", failure.actual}});
  }
  Value::List warnings;
  for (const RunWarning& given : outcome.warnings) {
    warnings.emplace_back(Value::Object{{"code", given.warning.code}, {"text", given.warning.text}});
  }
  report.push_back({"steps", outcome.steps});
  report.push_back({"hash", outcome.hash});
  report.push_back({"passed", outcome.passed});
  report.push_back({"failures", std::move(failures)});
  report.push_back({"warnings", std::move(warnings)});
  report.push_back({"findings", inspect::toValue(outcome.findings)});
  report.push_back({"reliesOn", Value::List(outcome.reliesOn.begin(), outcome.reliesOn.end())});
  report.push_back({"log", Value::List(outcome.log.begin(), outcome.log.end())});
  report.push_back({"measures", outcome.measures});
  report.push_back({"checks", sim::encode(outcome.checks)});
  if (!outcome.measureError.empty()) report.push_back({"measureError", outcome.measureError});
  if (!outcome.drawn.isNull()) report.push_back({"drawn", outcome.drawn});
  return scenario::toJson(std::move(report)) + '\n';
}

}  // namespace aggroscope::cli
