// The reports that programs read: a line of JSON for each scenario, and JUnit XML.
#include <cmath>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/escaping.hpp"
#include "aggroscope/inspect/answers.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/describe.hpp"
#include "aggroscope/sim/warnings.hpp"
#include "reports.hpp"

namespace aggroscope::cli {
namespace {

std::string attribute(std::string_view name, std::string_view value) {
  return concat(' ', name, "=\"", markupText(printable(value)), '"');
}

std::string causeOf(const Outcome& outcome) {
  if (!outcome.error.empty()) return outcome.error.substr(0, outcome.error.find('\n'));
  return outcome.verdict.failures.front().text;
}

}  // namespace

std::string jsonReport(const Outcome& outcome) {
  Value::Object report = {{"file", outcome.file}, {"ok", outcome.status == kPassed}};
  if (outcome.isTest) report.push_back({"test", outcome.title});
  if (outcome.isPending) report.push_back({"pending", true});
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
    if (!failure.vacuity.empty()) failures.back().as<Value::Object>()->push_back({"why", failure.vacuity});
  }
  for (const analysis::JudgedWarning& given : outcome.verdict.warnings) {
    if (given.code != sim::kTestFailed) continue;
    failures.emplace_back(Value::Object{{"step", given.step},
                                        {"line", given.line},
                                        {"text", given.text},
                                        {"lastEvents", sim::encode(outcome.lastEvents)}});
  }
  Value::List warnings;
  for (const analysis::JudgedWarning& given : outcome.verdict.warnings) {
    warnings.emplace_back(Value::Object{{"code", given.code},
                                        {"text", given.text},
                                        {"subject", given.subject},
                                        {"allowed", given.allowed},
                                        {"fails", given.fails}});
  }
  report.push_back({"steps", outcome.steps});
  report.push_back({"hash", outcome.hash});
  report.push_back({"passed", outcome.verdict.expectsHeld});
  report.push_back({"failures", std::move(failures)});
  report.push_back({"warnings", std::move(warnings)});
  report.push_back({"findings", inspect::toValue(outcome.findings)});
  report.push_back({"reliesOn", Value::List(outcome.reliesOn.begin(), outcome.reliesOn.end())});
  report.push_back({"log", Value::List(outcome.log.begin(), outcome.log.end())});
  report.push_back({"notes", sim::encode(outcome.verdict.notes)});
  report.push_back({"measures", outcome.measures});
  report.push_back({"checks", sim::encode(outcome.checks)});
  if (!outcome.measureError.empty()) report.push_back({"measureError", outcome.measureError});
  if (!outcome.drawn.isNull()) report.push_back({"drawn", outcome.drawn});
  return scenario::toJson(std::move(report)) + '\n';
}

std::string junitCase(const Outcome& outcome) {
  constexpr std::array<std::string_view, 4> kElements = {"system-out", "failure", "error", "skipped"};
  const std::string_view element = kElements.at(columnOf(outcome));
  return concat("    <testcase", attribute("classname", outcome.file),
                attribute("name", outcome.title.empty() ? outcome.file : outcome.title),
                attribute("time", formatNumber(std::round(outcome.seconds * 1000) / 1000)), ">\n      <",
                element, outcome.status == kPassed ? "" : attribute("message", causeOf(outcome)), '>',
                markupText(textReport(outcome, {})), "</", element, ">\n    </testcase>\n");
}

std::string junitFile(const Tally& tally, std::string_view cases) {
  const std::string counts = attribute("tests", concat(totalOf(tally))) +
                             attribute("failures", concat(tally[kFailed])) +
                             attribute("errors", concat(tally[kUnusable])) +
                             (tally[kPending] > 0 ? attribute("skipped", concat(tally[kPending])) : "");
  return concat("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites", counts, ">\n  <testsuite",
                attribute("name", "aggroscope"), counts, ">\n", cases, "  </testsuite>\n</testsuites>\n");
}

}  // namespace aggroscope::cli
