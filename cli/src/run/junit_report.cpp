#include <cmath>

#include "aggroscope/base/text.hpp"
#include "aggroscope/inspect/escaping.hpp"
#include "reports.hpp"

namespace aggroscope::cli {
namespace {

using inspect::markupText;

std::string attribute(std::string_view name, std::string_view value) {
  return concat(' ', name, "=\"", markupText(printable(value)), '"');
}

std::string causeOf(const Outcome& outcome) {
  if (!outcome.error.empty()) return outcome.error.substr(0, outcome.error.find('\n'));
  if (!outcome.failures.empty())
    return counted(std::ssize(outcome.failures), "expectation") + " did not hold";
  for (const analysis::CheckResult& check : outcome.checks) {
    if (check.failsRun()) return concat("the check ", quote(check.name), " did not hold");
  }
  return !outcome.measureError.empty() ? outcome.measureError : "a warning failed the run";
}

}  // namespace

std::string junitCase(const Outcome& outcome) {
  constexpr std::array<std::string_view, 3> kElements = {"system-out", "failure", "error"};
  const std::string_view element = kElements.at(outcome.status);
  return concat("    <testcase", attribute("classname", outcome.file),
                attribute("name", outcome.title.empty() ? outcome.file : outcome.title),
                attribute("time", formatNumber(std::round(outcome.seconds * 1000) / 1000)), ">\n      <",
                element, outcome.status == kPassed ? "" : attribute("message", causeOf(outcome)), '>',
                markupText(textReport(outcome, {})), "</", element, ">\n    </testcase>\n");
}

std::string junitFile(const Tally& tally, std::string_view cases) {
  const std::string counts = attribute("tests", concat(tally[kPassed] + tally[kFailed] + tally[kUnusable])) +
                             attribute("failures", concat(tally[kFailed])) +
                             attribute("errors", concat(tally[kUnusable]));
  return concat("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites", counts, ">\n  <testsuite",
                attribute("name", "aggroscope"), counts, ">\n", cases, "  </testsuite>\n</testsuites>\n");
}

}  // namespace aggroscope::cli
